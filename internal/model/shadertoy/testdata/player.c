// Plays a Shadertoy image as the site does, in GLSL ES 3.00, with no display.
// Usage: player WIDTH HEIGHT MOUSE_X MOUSE_Y PRESS_X PRESS_Y < shader > rgba, with the bottom row first.
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <GLES3/gl3.h>
#include <stdio.h>
#include <stdlib.h>

static void need(int ok, const char *what) {
    if (!ok) {
        fprintf(stderr, "%s\n", what);
        exit(1);
    }
}

static void attach(GLuint program, GLenum stage, int count, const char **texts) {
    static char log[1 << 14];
    GLint ok;
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, count, texts, NULL);
    glCompileShader(shader);
    glGetShaderiv(shader, GL_COMPILE_STATUS, &ok);
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    need(ok, log);
    glAttachShader(program, shader);
}

int main(int argc, char **argv) {
    static char source[1 << 24];
    need(argc == 7 && fread(source, 1, sizeof source - 1, stdin) > 0, "give a size, a mouse and a shader");
    int width = atoi(argv[1]), height = atoi(argv[2]);

    EGLDisplay display = eglGetPlatformDisplay(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    need(eglInitialize(display, NULL, NULL), "no EGL");
    EGLContext context = eglCreateContext(display, EGL_NO_CONFIG_KHR, EGL_NO_CONTEXT, (EGLint[]){EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE});
    need(context && eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context), "no OpenGL ES 3");

    GLuint frame, pixels, program = glCreateProgram();
    glGenRenderbuffers(1, &pixels);
    glBindRenderbuffer(GL_RENDERBUFFER, pixels);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA8, width, height);
    glGenFramebuffers(1, &frame);
    glBindFramebuffer(GL_FRAMEBUFFER, frame);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, pixels);

    attach(program, GL_VERTEX_SHADER, 1, (const char *[]){
        "#version 300 es\nvoid main() { gl_Position = vec4(vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0, 0.0, 1.0); }"});
    attach(program, GL_FRAGMENT_SHADER, 3, (const char *[]){
        "#version 300 es\nprecision highp float;\nprecision highp int;\n"
        "uniform vec3 iResolution;\nuniform float iTime;\nuniform int iFrame;\nuniform vec4 iMouse;\n#line 1\n",
        source,
        "\nout vec4 shown;\nvoid main() { mainImage(shown, gl_FragCoord.xy); }"});
    glLinkProgram(program);
    glUseProgram(program);
    glUniform3f(glGetUniformLocation(program, "iResolution"), width, height, 1);
    glUniform4f(glGetUniformLocation(program, "iMouse"), atof(argv[3]), atof(argv[4]), atof(argv[5]), atof(argv[6]));
    glViewport(0, 0, width, height);
    glDrawArrays(GL_TRIANGLES, 0, 3);

    void *rgba = malloc(4 * width * height);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, rgba);
    need(glGetError() == GL_NO_ERROR, "OpenGL failed");
    return fwrite(rgba, 4 * width, height, stdout) != (size_t)height;
}

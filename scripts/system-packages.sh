#!/bin/sh
# Usage: system-packages.sh run|test|rust|arm64|python|interop|recording|linux|windows|installing
# Says what the system lacks for building, and for the named job too: the last three are making packages
# and trying them. On Debian and Ubuntu it installs that; elsewhere it names it, and fails.
set -eu

case $(uname -s) in
Linux | *BSD) ;;
*)
	command -v cc >/dev/null || command -v gcc >/dev/null || {
		echo "Zeroset needs a C compiler: on macOS run xcode-select --install, and on Windows install MinGW-w64." >&2
		exit 1
	}
	exit 0
	;;
esac

missing= packages=
# need WHAT PACKAGES COMMAND...: notes the Debian packages unless the command succeeds.
need() {
	what=$1 package=$2
	shift 2
	"$@" >/dev/null 2>&1 || missing="$missing, $what" packages="$packages $package"
}
has_header() { echo "#include <$1>" | ${CC:-cc} -E -I/usr/local/include -I/usr/X11R6/include -; }
has_software_gl() { ls /usr/lib*/dri/swrast_dri.so || ls /usr/lib/*/dri/swrast_dri.so; }
has_mesa_egl() { for name in libEGL.so.1 libEGL_mesa.so.0; do ls /usr/lib*/$name || ls /usr/lib/*/$name || return; done; }
has_rust() { [ "$(cargo --version | cut -d. -f2)" -ge "$1" ]; }
has_test_fonts() { for name in wqy-microhei DejaVuSans-Bold Inter; do find /usr/share/fonts -name "$name*" | grep . || return; done; }

need "a C compiler" "gcc libc6-dev" has_header stdlib.h
need "pkg-config" pkg-config command -v pkg-config
need "OpenGL headers" libgl-dev has_header GL/glx.h
need "X11 headers" libx11-dev has_header X11/Xlib.h
need "Xcursor headers" libxcursor-dev has_header X11/Xcursor/Xcursor.h
need "Xrandr headers" libxrandr-dev has_header X11/extensions/Xrandr.h
need "Xinerama headers" libxinerama-dev has_header X11/extensions/Xinerama.h
need "XInput headers" libxi-dev has_header X11/extensions/XInput2.h
need "Xxf86vm headers" libxxf86vm-dev has_header X11/extensions/xf86vmode.h
if [ "$1" = test ] || [ "$1" = recording ] || [ "$1" = installing ]; then
	need "Xvfb" xvfb command -v Xvfb
	need "xdotool" xdotool command -v xdotool
	need "Mesa's software OpenGL" "libgl1-mesa-dri libglx-mesa0" has_software_gl
	need "fonts to try text with" "fonts-wqy-microhei fonts-dejavu-core fonts-inter-variable" has_test_fonts
fi
if [ "$1" = test ]; then
	need "EGL headers" libegl-dev has_header EGL/egl.h
	need "Mesa's EGL" "libegl1 libegl-mesa0" has_mesa_egl
	need "OpenGL ES headers" libgles-dev has_header GLES3/gl3.h
	need "a C++ compiler" g++ command -v g++
	need "clang, for CUDA and HIP" clang command -v clang++
	! command -v apt-get >/dev/null || need "certificates, to fetch the linter and naga" ca-certificates test -e /etc/ssl/certs/ca-certificates.crt
	need "Git" git command -v git
	need "Graphviz" graphviz command -v dot
fi
if [ "$1" = rust ]; then
	need "Rust 1.87 or later" "cargo(>=1.87)" has_rust 87 # in Debian 12, cargo-web provides it
fi
if [ "$1" = linux ]; then
	need "xz" xz-utils command -v xz
	! command -v dpkg-deb >/dev/null || need "dpkg-shlibdeps" dpkg-dev command -v dpkg-shlibdeps
fi
if [ "$1" = windows ]; then
	need "MinGW-w64" gcc-mingw-w64-x86-64-win32 command -v x86_64-w64-mingw32-gcc
	need "zip" zip command -v zip
fi
if [ "$1" = installing ]; then
	need "debootstrap" debootstrap test -x /usr/sbin/debootstrap
	need "Bubblewrap" bubblewrap command -v bwrap
	need "Wine" "wine wine64" command -v wine
	need "unzip" unzip command -v unzip
fi
if [ "$1" = recording ]; then
	need "FFmpeg" ffmpeg command -v ffmpeg
fi
if [ "$1" = arm64 ]; then
	need "an ARM64 emulator" qemu-user-static command -v qemu-aarch64-static
fi
if [ "$1" = python ] || [ "$1" = interop ]; then
	need "Python's venv" python3-venv /usr/bin/python3 -c 'import ensurepip'
fi
if [ "$1" = interop ]; then
	need "PrusaSlicer" prusa-slicer command -v prusa-slicer
	need "assimp" assimp-utils command -v assimp
	need "rsvg-convert" librsvg2-bin command -v rsvg-convert
	need "lib3mf 1" lib3mf1 /usr/bin/python3 -c 'import ctypes; ctypes.CDLL("lib3MF.so.1")'
	for module in ezdxf numpy png; do
		need "Python's $module" "python3-$module" /usr/bin/python3 -c "import $module"
	done
fi
[ -n "$missing" ] || exit 0

echo "Missing:${missing#,}." >&2
if ! command -v apt-get >/dev/null; then
	echo "Install them with your system's package manager, and try again. Debian calls them:$packages" >&2
	exit 1
fi
echo "Installing:$packages" >&2
as_root=
[ "$(id -u)" = 0 ] || as_root=sudo
$as_root apt-get update -qq
# shellcheck disable=SC2086 # one word for each package
$as_root env DEBIAN_FRONTEND=noninteractive apt-get satisfy -y -qq --no-install-recommends --no-remove $packages

package preview

import (
	"bytes"
	"image"
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/studio"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/render"
)

func TestAPhotographFollowsThePictureAndStopsAtAKey(t *testing.T) {
	frames := make(chan Frame, 1000)
	p := Start(Config{OnFrame: func(f Frame) { frames <- f }, OnResult: func(Result) {}})
	defer p.Close()
	await := func(is func(Frame) bool) Frame {
		for f := range frames {
			if is(f) {
				return f
			}
		}
		return Frame{}
	}
	isFinished := func(f Frame) bool { return f.Exposed == 1 }
	p.Resize(image.Pt(64, 48), 1)
	p.Adjust(func(d *Display) { d.Photo = true })
	p.SetSource(frontend.Source{Text: "sphere(5)"})
	if first := await(func(f Frame) bool { return f.Quality == Refined }); first.Exposed != 0 {
		t.Error("the photograph came before the shaded picture")
	}
	if first := await(func(f Frame) bool { return f.Exposed > 0 }); first.Exposed == 1 {
		t.Error("no pass was shown but the last")
	}

	edit := p.SetSource(frontend.Source{Text: "box(6, 6, 6)"})
	if next := await(func(f Frame) bool { return f.Edit == edit }); next.Exposed != 0 {
		t.Error("the new text's first picture is a photograph")
	}
	shown := await(isFinished)
	want := image.NewRGBA(shown.Image.Rect)
	if err := new(Photographer).Draw(t.Context(), shown.Scene, nil, want); err != nil || !bytes.Equal(shown.Image.Pix, want.Pix) {
		t.Errorf("the window's photograph is not the one that is exported (%v)", err)
	}

	p.SetTint("a", render.Tint{Field: shown.Scene.Model().Solid.Field})
	if next := <-frames; next.Image != shown.Image {
		t.Error("a tint took the photograph away")
	}
	for _, change := range []func(*Display){func(d *Display) { d.Lighting = studio.Sunset }, func(d *Display) { d.Cut = true }} {
		p.Adjust(change)
		last := shown
		if shown = await(isFinished); bytes.Equal(last.Image.Pix, shown.Image.Pix) {
			t.Errorf("the photograph stayed the same for %+v", shown.Scene.Display())
		}
	}
}

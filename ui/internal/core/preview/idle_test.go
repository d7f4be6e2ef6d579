package preview

import (
	"context"
	"image"
	"testing"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
)

func TestIdleTimeFollowsThePictureAndEndsAtOnce(t *testing.T) {
	var last Frame
	offers, failures := make(chan context.Context, 100), make(chan Result, 100)
	p := Start(Config{
		OnFrame: func(f Frame) { last = f },
		OnResult: func(r Result) {
			if r.Err != nil {
				failures <- r
			}
		},
		OnIdle: func(ctx context.Context, _ *model.Model, edit int) {
			if last.Quality != Refined || last.Edit != edit {
				t.Errorf("idle for edit %d after a picture of quality %d for edit %d", edit, last.Quality, last.Edit)
			}
			offers <- ctx
		},
	})
	defer p.Close()
	p.Resize(image.Pt(64, 48), 1)
	p.SetSource(frontend.Source{Text: "param r = 5; sphere(r)"})
	for i, disturb := range []func(){
		func() { p.Orbit(5, 0) },
		func() { p.Slide("r", 4.9) },
		func() { p.SetSource(frontend.Source{Text: "sphere("}) },
	} {
		idle := <-offers
		if disturb(); idle.Err() == nil {
			t.Errorf("idle time outlasted disturbance %d", i)
		}
	}
	<-failures
	if p.Close(); len(offers) > 0 {
		t.Error("the last good model was offered for a broken text")
	}
}

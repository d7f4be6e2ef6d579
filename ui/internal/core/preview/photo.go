package preview

import (
	"context"
	"image"
	"time"

	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/internal/model/picture"
	"github.com/zeroset3d/zeroset/internal/photo"
	"github.com/zeroset3d/zeroset/render"
)

// IsPhoto reports whether the scene is shown as a photograph. A section's field and tiles cannot be.
func (s Scene) IsPhoto() bool {
	return s.display.Photo && s.is3D() && s.display.Face == render.SolidFace
}

// A meshKey is all that a photograph's mesh depends on.
type meshKey struct {
	subject   *subject
	plane     render.Plane
	isCut     bool
	tolerance float64
}

func (s Scene) meshKey() meshKey {
	plane, isCut := s.Section()
	return meshKey{s.subject, plane, isCut, photo.Tolerance(s.subject.ball, s.renderCamera(), s.size)}
}

// serves reports whether a mesh is of the same solid as another, and at least as fine.
func (k meshKey) serves(other meshKey) bool {
	other.tolerance = min(other.tolerance, k.tolerance)
	return k == other
}

func (s Scene) photoScene(ctx context.Context, threads int) (*photo.Scene, error) {
	solid, _, err := s.solid()
	if err != nil {
		return nil, err
	}
	return s.subject.Scene(ctx, solid, s.meshKey().tolerance, threads)
}

func (s Scene) photoSettings(threads int) photo.Settings {
	settings := picture.PhotoOptions{Lighting: &s.display.Lighting}.Settings(s.Model(), s.subject.solid, s.renderCamera(), s.size)
	settings.Threads = threads
	return settings
}

// A Photographer takes finished photographs of scenes. It keeps its mesh from one to the next, as for a turntable.
type Photographer struct {
	Threads     int
	Transparent bool

	key   meshKey
	scene *photo.Scene
}

// Draw fills an image of the scene's size. Progress may be nil.
func (p *Photographer) Draw(ctx context.Context, s Scene, progress func(share float64), img *image.RGBA) error {
	if !p.key.serves(s.meshKey()) {
		scene, err := s.photoScene(ctx, p.Threads)
		if err != nil {
			return err
		}
		p.key, p.scene = s.meshKey(), scene
	}
	settings := s.photoSettings(p.Threads)
	settings.Transparent = p.Transparent
	return photo.Take(ctx, p.scene, settings, progress, img)
}

// A livePhoto is the preview's photograph. It belongs to the preview's goroutine.
type livePhoto struct {
	mesh *photoMesh
	// exposure is of the frame's scene. The frame has no image until the first pass is done.
	exposure *photo.Photo
	frame    Frame
}

// A photoMesh is made on a goroutine of its own, so that the camera can move meanwhile.
type photoMesh struct {
	key  meshKey
	stop context.CancelFunc
	// The rest may be read once done is closed.
	done  chan struct{}
	scene *photo.Scene
	err   error
}

// keepFor drops what is of no use for a scene.
func (l *livePhoto) keepFor(s Scene) {
	if l.frame.Scene != s.Untinted() {
		l.exposure, l.frame = nil, Frame{}
	}
	if l.mesh != nil && (!s.IsPhoto() || !l.mesh.key.serves(s.meshKey())) {
		l.mesh.stop()
		l.mesh = nil
	}
}

// pauseMeshing leaves the processors to a compile. A mesh that is finished stays, since the text may have an error.
func (l *livePhoto) pauseMeshing() {
	if l.mesh != nil && !l.mesh.isDone() {
		l.mesh.stop()
		l.mesh = nil
	}
}

func (m *photoMesh) isDone() bool {
	select {
	case <-m.done:
		return true
	default:
		return false
	}
}

func (p *Preview) startMeshing(s Scene) {
	ctx, stop := context.WithCancel(p.open)
	m := &photoMesh{key: s.meshKey(), stop: stop, done: make(chan struct{})}
	p.photo.mesh = m
	p.group.Go(func() {
		defer stop()
		m.err = parallel.Guard(func() (err error) {
			m.scene, err = s.photoScene(ctx, p.config.Threads)
			return err
		})
		close(m.done)
		p.mu.Lock()
		defer p.mu.Unlock()
		if ctx.Err() == nil {
			p.signal()
		}
	})
}

// photograph exposes the scene that was drawn, and shows each pass, until the idle time ends.
func (p *Preview) photograph(idle context.Context) error {
	const pause = 200 * time.Millisecond // longer than that between two keys of a word
	l, scene := &p.photo, p.drawn
	if !scene.IsPhoto() || l.frame.Exposed == 1 {
		return nil
	}
	select {
	case <-idle.Done():
		return nil
	case <-time.After(pause):
	}
	if err := (picture.PhotoOptions{}).Check(scene.size); err != nil {
		return err
	}
	if l.mesh == nil {
		p.startMeshing(scene)
	}
	if !l.mesh.isDone() {
		return nil
	}
	if l.mesh.err != nil {
		return l.mesh.err
	}
	if l.exposure == nil {
		l.exposure, l.frame = photo.New(l.mesh.scene, scene.photoSettings(p.config.Threads)), Frame{Scene: scene.Untinted()}
	}
	for l.frame.Exposed < 1 {
		img, start := image.NewRGBA(image.Rectangle{Max: scene.size}), time.Now()
		if err := l.exposure.Expose(idle); err != nil {
			return err
		}
		if err := l.exposure.Develop(idle, img); err != nil {
			return err
		}
		l.frame.Image, l.frame.Exposed, l.frame.Took = img, l.exposure.Progress(), l.frame.Took+time.Since(start)
		p.showPhoto(scene)
	}
	l.exposure = nil
	return nil
}

// showPhoto also serves a scene with other tints, which a photograph does not show.
func (p *Preview) showPhoto(scene Scene) {
	f := p.photo.frame
	f.Scene, f.Quality, f.Edit, f.Backend = scene, Refined, p.subjectEdit, scene.Model().Backend()
	p.drawn, p.quality = scene, Refined
	p.config.OnFrame(f)
}

// Package preview is the live loop: it compiles the latest text and draws it, away
// from the goroutine that is typed on. It knows nothing of any window.
//
// One goroutine does the work, in order: compile, a coarse picture, the full one,
// then passes that smooth it. New text cancels any of these. A move of the camera or
// of a slider lets the coarse picture finish, so that a drag always shows something. Text
// with an error leaves the last good model in the scene.
//
// A model whose offsets or fillets take time is first shown as a draft, and only coarsely: see finish.go.
// A photograph is taken in idle time: see photo.go.
package preview

import (
	"cmp"
	"context"
	"errors"
	"image"
	"math"
	"slices"
	"sync"
	"time"

	"github.com/zeroset3d/zeroset/internal/base/files"
	"github.com/zeroset3d/zeroset/internal/base/parallel"
	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/internal/model"
	"github.com/zeroset3d/zeroset/render"
)

// A Quality says how finished a picture is.
type Quality uint8

// The qualities, in order.
const (
	Coarse  Quality = iota + 1 // it may have fewer pixels than the screen
	Full                       // every pixel
	Refined                    // with smooth edges: there is no more to come, but for a photograph
)

// A Frame is a picture, which its receiver may keep.
type Frame struct {
	Image   *image.RGBA
	Quality Quality
	// Edit is that of the text that it shows.
	Edit int
	// Took is the time spent drawing it, without the passes that only smooth it.
	Took time.Duration
	// Scene is what it shows.
	Scene Scene
	// Backend drew it. FallbackReason, if that is not the one that was chosen, says why in a line.
	Backend, FallbackReason string
	// Exposed is above 0 for a photograph, and 1 once that is finished.
	Exposed float64
}

// A Result is what came of compiling a text. It has a Model or an Err.
type Result struct {
	Edit  int
	Model *model.Model
	// Empty says that no point is inside, and Clipped that a 3D model is shown only in part.
	Empty, Clipped bool
	// Restored, beside an Err, is an earlier result whose model is back in the scene. If it has
	// no Model, the scene is empty again.
	Restored *Result
	// RanScript is false if it was enough to bind variables.
	RanScript bool
	// Files are those that the script looked for, if it ran.
	Files files.Versions
	Took  time.Duration
	Err   error
}

// Config says how many threads draw, and whom to tell. The functions are called on the
// preview's goroutine, one at a time.
type Config struct {
	Threads  int
	OnResult func(Result)
	OnFrame  func(Frame)
	// OnReading, if set, is told on any goroutine how much is done of a file that takes long to read, and at the end 1.
	OnReading func(path string, share float64)
	// OnPanic is told, on any goroutine, of one that no Result can carry. If it is nil, the panic goes on.
	OnPanic func(error)
	// OnIdle, if set, is given a model whose picture is finished. It must not wait. Its context
	// ends as soon as there is anything more to compile or draw.
	OnIdle func(ctx context.Context, m *model.Model, edit int)
	// OpenGPU, if set, is called at most once, on another goroutine.
	OpenGPU func(context.Context) (*render.Device, error)
}

// A Preview is one live loop. Its methods may be called from any goroutine, and none
// but Close waits.
type Preview struct {
	config Config
	wake   chan struct{}
	open   context.Context
	closed context.CancelFunc
	group  sync.WaitGroup

	mu sync.Mutex
	// pending says that the request has changed since it was taken up.
	pending bool
	request request
	scene   Scene
	follower
	stopAll, stopRefining, stopIdling, stopFinishing context.CancelFunc

	gpu gpuState
	// mustRedraw says that the same scene is to be drawn by something else.
	mustRedraw bool

	// The rest belongs to the preview's goroutine.
	renderer    *render.Renderer
	compiler    compiler
	subjectEdit int
	// finishing is the last compilation whose exact model was started on.
	finishing *model.Compilation
	// recent are the last two models, the older first. They are under the lock.
	recent          [2]shown
	drawn           Scene
	quality         Quality
	typing, sliding dynamicResolution
	// races are for coarse pictures and for full ones.
	races   [2]backendRace
	drawnBy drawnBy
	photo   livePhoto
}

// A dynamicResolution scales coarse pictures down until they fit a budget of time.
type dynamicResolution struct {
	budget time.Duration
	// downscale is how many pixels across the screen make one of theirs, in 2D and 3D.
	downscale    [2]int
	maxDownscale int
}

// Start returns a preview that has no text and no size yet.
func Start(config Config) *Preview {
	if config.OnPanic == nil {
		config.OnPanic = func(err error) { panic(err) }
	}
	ctx, closed := context.WithCancel(context.Background())
	p := &Preview{
		config: config, wake: make(chan struct{}, 1), open: ctx, closed: closed, gpu: gpuState{wanted: make(chan struct{})},
		stopAll: func() {}, stopRefining: func() {}, stopIdling: func() {}, stopFinishing: func() {},
		request:  request{options: model.Options{Cache: new(frontend.Cache), OnProgress: config.OnReading}},
		renderer: render.New(config.Threads),
		typing:   dynamicResolution{7 * time.Millisecond, [2]int{2, 5}, 12},
		sliding:  dynamicResolution{33 * time.Millisecond, [2]int{1, 2}, 6}, // one watches these move
		scene:    Scene{view: view{camera: render.Camera{Azimuth: Corner.Azimuth, Elevation: Corner.Elevation}}},
	}
	p.group.Go(func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-p.wake:
				p.work(ctx)
			}
		}
	})
	return p
}

func (p *Preview) work(ctx context.Context) {
	defer parallel.Recover(p.config.OnPanic)
	p.catchUp(ctx)
	p.offerIdleTime(ctx)
}

// Close stops the work, and waits until nothing more will be reported.
func (p *Preview) Close() {
	p.closed()
	p.group.Wait()
	p.change(func(*Scene) {
		p.pausing.stop()
		p.gliding.stop()
	})
}

// SetSource replaces the text, and returns the number of this edit.
func (p *Preview) SetSource(src frontend.Source) (edit int) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.request.setSource(src)
	p.pending, p.isCurrent = true, false
	p.pausing.stop()
	p.stopAll()
	p.stopFinishing()
	p.signal()
	return p.request.edit
}

// NewDocument says that the next text has nothing to do with the last: the scene is
// emptied, and the text is compiled with these options.
func (p *Preview) NewDocument(options model.Options) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.stopAll()
	p.stopFinishing()
	p.pausing.stop()
	p.gliding.stop()
	p.framings, options.Cache, options.OnProgress = [2]*framing{}, new(frontend.Cache), p.config.OnReading
	p.recent = [2]shown{}
	p.pending, p.request, p.scene.subject, p.scene.tints = false, request{edit: p.request.edit, options: options}, nil, nil
}

// Scene is what is being shown, or false if nothing has compiled yet.
func (p *Preview) Scene() (Scene, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.scene, p.scene.isDrawable()
}

func (p *Preview) signal() {
	p.stopIdling()
	select {
	case p.wake <- struct{}{}:
	default:
	}
}

// catchUp does what is outstanding. Whatever cancels it also wakes the goroutine again.
func (p *Preview) catchUp(ctx context.Context) {
	ctx, stopAll := context.WithCancel(ctx)
	defer stopAll()
	p.mu.Lock()
	pending, r := p.pending, p.request
	p.pending, p.stopAll = false, stopAll
	p.mu.Unlock()

	err := parallel.Guard(func() error {
		if pending {
			p.photo.pauseMeshing()
			p.compile(ctx, r)
		}
		defer p.finish()
		return p.draw(ctx)
	})
	if err != nil && !errors.Is(err, context.Canceled) {
		p.config.OnResult(Result{Edit: r.edit, Err: err})
	}
}

func (p *Preview) compile(ctx context.Context, r request) {
	start := time.Now()
	var next *subject
	outcome, ranScript, err := p.compiler.compile(ctx, r)
	if err == nil {
		next, err = newSubject(ctx, outcome.Model)
	}
	result := Result{Edit: r.edit, RanScript: ranScript, Files: outcome.Files, Took: time.Since(start), Err: err}
	if p.accept(ctx, r, next, &result) {
		p.config.OnResult(result)
	}
}

// accept changes the scene and completes the result, unless that is stale.
func (p *Preview) accept(ctx context.Context, r request, next *subject, result *Result) bool {
	p.mu.Lock()
	defer p.mu.Unlock() // even after a panic, or the next key would hang the window
	switch {
	case ctx.Err() != nil:
		return false
	case result.Err != nil:
		result.Restored = p.undoLoneLetter(r.source.Text)
	default:
		p.show(next)
		p.subjectEdit, result.Model, result.Empty, result.Clipped = r.edit, next.Model, next.empty, next.solid.Endless
		p.recent = [2]shown{p.recent[1], {next, *result, r.source.Text}}
	}
	return true
}

func (p *Preview) draw(ctx context.Context) error {
	refining, stopRefining := context.WithCancel(ctx)
	defer stopRefining()
	p.mu.Lock()
	scene, isSliding := p.scene, p.isSliding()
	p.stopRefining = stopRefining
	if p.pending { // a slider has moved on
		stopRefining()
	}
	if p.mustRedraw {
		p.mustRedraw, p.quality = false, min(p.quality, Full)
	}
	p.mu.Unlock()
	p.photo.keepFor(scene)
	if !scene.isDrawable() || scene == p.drawn && p.quality == Refined {
		return nil
	}
	if p.photo.frame.Image != nil {
		p.showPhoto(scene)
		return nil
	}
	var err error
	switch {
	case scene == p.drawn:
	case scene.Untinted() == p.drawn.Untinted():
		p.quality = Coarse // the last picture will do until the full one, and does not blur
	case isSliding:
		err = p.drawSlid(ctx, refining, scene)
	default:
		err = p.drawCoarse(ctx, scene, render.Style{Draft: true}, &p.typing)
	}
	if err := cmp.Or(err, refining.Err()); err != nil || scene.Model().Program().IsDraft {
		return err
	}
	img, start := image.NewRGBA(image.Rectangle{Max: scene.size}), time.Now()
	var firstPass time.Duration
	err = p.paint(refining, &p.races[1], scene, render.Style{OnFirstPass: func() {
		firstPass = time.Since(start)
		if p.quality < Full {
			p.publish(scene, &image.RGBA{Pix: slices.Clone(img.Pix), Stride: img.Stride, Rect: img.Rect}, Full, firstPass)
		}
	}}, img)
	if err == nil {
		p.publish(scene, img, Refined, cmp.Or(firstPass, time.Since(start)))
	}
	return err
}

// drawCoarse takes as many pixels as the last coarse picture says will fit its time.
func (p *Preview) drawCoarse(ctx context.Context, scene Scene, style render.Style, at *dynamicResolution) error {
	budget, maxDownscale, downscale := at.budget, at.maxDownscale, &at.downscale[scene.subject.Dimension-2]
	k, start := *downscale, time.Now()
	img := image.NewRGBA(image.Rectangle{Max: scene.size.Add(image.Pt(k-1, k-1)).Div(k)})
	err := p.paint(ctx, &p.races[0], scene, style, img)
	took := time.Since(start)
	if err == nil || took > budget { // time goes with the number of pixels
		*downscale = min(max(int(math.Ceil(float64(k)*math.Sqrt(float64(took)/float64(budget)))), 1), maxDownscale)
	}
	if err == nil {
		p.publish(scene, img, Coarse, took)
	}
	return err
}

func (p *Preview) publish(scene Scene, img *image.RGBA, quality Quality, took time.Duration) {
	p.drawn, p.quality = scene, quality
	p.config.OnFrame(Frame{img, quality, p.subjectEdit, took, scene, p.drawnBy.backend, p.drawnBy.fallbackReason, 0})
}

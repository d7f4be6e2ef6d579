package ui

import (
	"sync"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/test"
)

// A queueDriver is Fyne's test driver, made to act as the desktop's does: what is passed to
// fyne.Do waits for the test's goroutine, and modifier keys can be held.
type queueDriver struct {
	fyne.Driver
	held fyne.KeyModifier

	mu    sync.Mutex
	queue []func()
}

var _ desktop.Driver = (*queueDriver)(nil)

func (d *queueDriver) CreateSplashWindow() fyne.Window       { return d.CreateWindow("") }
func (d *queueDriver) CurrentKeyModifiers() fyne.KeyModifier { return d.held }

func (d *queueDriver) DoFromGoroutine(f func(), wait bool) {
	done := make(chan struct{})
	d.mu.Lock()
	d.queue = append(d.queue, func() { f(); close(done) })
	d.mu.Unlock()
	if wait {
		<-done
	}
}

// drain runs what is waiting, and reports whether there was anything.
func (d *queueDriver) drain() bool {
	d.mu.Lock()
	queue := d.queue
	d.queue = nil
	d.mu.Unlock()
	for _, f := range queue {
		f()
	}
	return len(queue) > 0
}

type queueApp struct {
	fyne.App
	driver *queueDriver
}

func (a queueApp) Driver() fyne.Driver { return a.driver }

func newQueueApp() queueApp {
	inner := test.NewApp()
	a := queueApp{inner, &queueDriver{Driver: inner.Driver()}}
	fyne.SetCurrentApp(a)
	return a
}

// A testFrame keeps the callbacks that the test driver's window has no way to call.
type testFrame struct {
	fyne.Window
	askToClose func()
	dropped    func(fyne.Position, []fyne.URI)
}

func (f *testFrame) SetCloseIntercept(ask func())                         { f.askToClose = ask }
func (f *testFrame) SetOnDropped(dropped func(fyne.Position, []fyne.URI)) { f.dropped = dropped }

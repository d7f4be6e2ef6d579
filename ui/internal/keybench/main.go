// Command keybench times the live preview, from an edit to its picture, for bench/jobs.
//
// It opens the script that its argument names, makes each edit in turn, and prints the median time in seconds.
// The edits are whole texts, as a JSON list on standard input. One that has an error is not counted.
//
// bench/jobs also builds this very file in the tree of an older commit. So it uses as little of the preview
// as it can, and whatever it uses that is renamed needs a line in releaseNames, in bench/jobs/build.go.
package main

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"image"
	"os"
	"slices"
	"time"

	"github.com/zeroset3d/zeroset/internal/frontend"
	"github.com/zeroset3d/zeroset/ui/internal/core/preview"
)

// viewport is the size of the picture in a new window.
var viewport = image.Pt(720, 696)

// pause lets the preview start on its next picture, so that each key has work to interrupt, as it has for a typist.
const pause = 5 * time.Millisecond

type options struct {
	untimed, timed int
	full, orbit    bool
}

func main() {
	var o options
	flag.IntVar(&o.untimed, "untimed", 0, "how many pictures come first, for the preview to find its pace")
	flag.IntVar(&o.timed, "timed", 1, "how many pictures are timed")
	flag.BoolVar(&o.full, "full", false, "wait for the picture with every pixel, and not for the first")
	flag.BoolVar(&o.orbit, "orbit", false, "turn the camera in place of each edit")
	flag.Parse()
	median, err := o.run(flag.Arg(0))
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	fmt.Println(median.Seconds())
}

func (o options) run(path string) (time.Duration, error) {
	script, err := os.ReadFile(path)
	if err != nil {
		return 0, err
	}
	var edits []string
	if err := json.NewDecoder(os.Stdin).Decode(&edits); err != nil {
		return 0, err
	}
	return o.replay(path, string(script), edits)
}

func (o options) replay(path, script string, edits []string) (time.Duration, error) {
	w := open()
	defer w.preview.Close()
	w.setText(path, script)
	if _, err := w.nextPicture(time.Time{}, false); err != nil {
		return 0, err
	}

	var times []time.Duration
	for _, text := range edits {
		time.Sleep(pause)
		start := time.Now()
		if o.orbit {
			w.preview.Orbit(8, 1)
		} else {
			w.setText(path, text)
		}
		if took, err := w.nextPicture(start, o.full); err == nil {
			times = append(times, took)
		}
		if len(times) == o.untimed+o.timed {
			break
		}
	}
	if len(times) <= o.untimed {
		return 0, errors.New("too few edits gave a picture")
	}
	times = times[o.untimed:]
	slices.Sort(times)
	return times[len(times)/2], nil
}

// An event is a picture or an error that the preview has handed over.
type event struct {
	at      time.Time
	edit    int
	quality preview.Quality
	err     error
}

// A window stands in for the real one, and only notes what it is given.
type window struct {
	preview *preview.Preview
	events  chan event
	edit    int
}

func open() *window {
	w := &window{events: make(chan event, 1024)} // so that the preview never waits
	w.preview = preview.Start(preview.Config{
		OnFrame: func(f preview.Frame) { w.events <- event{at: time.Now(), edit: f.Edit, quality: f.Quality} },
		OnResult: func(r preview.Result) {
			if r.Err != nil {
				w.events <- event{edit: r.Edit, err: r.Err}
			}
		},
	})
	w.preview.Resize(viewport, 1)
	return w
}

func (w *window) setText(name, text string) {
	w.edit = w.preview.SetSource(frontend.Source{Name: name, Text: text})
}

// nextPicture waits for a picture of the latest text that is made after a given time, and says how long after.
func (w *window) nextPicture(after time.Time, full bool) (time.Duration, error) {
	for {
		switch e := <-w.events; {
		case e.edit != w.edit:
		case e.err != nil:
			return 0, e.err
		case e.at.After(after) && (!full || e.quality >= preview.Full):
			return e.at.Sub(after), nil
		}
	}
}

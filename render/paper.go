package render

import (
	"image"
	"image/color"
	"math"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"

	"github.com/zeroset3d/zeroset/internal/base/geom"
)

// graphPaper is the grid, the axes and their numbers.
type graphPaper struct {
	bounds Box
	img    *image.RGBA
	scale  float64
	*palette
	// The numbered lines are major apart, with minors finer spaces between.
	major  float64
	minors int
}

func newGraphPaper(bounds Box, img *image.RGBA, style Style) graphPaper {
	p := graphPaper{bounds: bounds, img: img, scale: style.scale(), palette: style.palette()}
	p.major, p.minors = geom.RoundStep(geom.GridPixels * p.scale * bounds.Size()[0] / float64(img.Rect.Dx()))
	return p
}

// eachLine visits the multiples of step along an axis, with their place in pixels.
func (p graphPaper) eachLine(axis int, step float64, visit func(multiple, place float64)) {
	lo, hi := p.bounds.Lo[axis], p.bounds.Hi[axis]
	pixels := float64([...]int{p.img.Rect.Dx(), p.img.Rect.Dy()}[axis])
	first := math.Ceil(lo / step)
	for i := 0.0; (first+i)*step <= hi && i < pixels; i++ {
		along := ((first+i)*step - lo) / (hi - lo)
		visit(first+i, pixels*[...]float64{along, 1 - along}[axis])
	}
}

func (p graphPaper) drawLines() {
	// How dark each column and each row is.
	darkness := [2][]float32{make([]float32, p.img.Rect.Dx()), make([]float32, p.img.Rect.Dy())}
	for axis, line := range darkness {
		p.eachLine(axis, p.major/float64(p.minors), func(multiple, place float64) {
			dark := 0.06
			if multiple == 0 {
				dark = 0.7
			} else if math.Mod(multiple, float64(p.minors)) == 0 {
				dark = 0.17
			}
			width := max(math.Round(p.scale), 1)
			for i := max(int(place-width/2+0.5), 0); i < min(int(place+width/2+0.5), len(line)); i++ {
				line[i] = float32(dark * min(p.scale, 1))
			}
		})
	}
	// Rows of one darkness are all alike.
	drawn := map[float32][]uint8{}
	rows(p.img.Rect, p.img.Pix, p.img.Stride, 4, func(y int, row []uint8) {
		if like, ok := drawn[darkness[1][y]]; ok {
			copy(row, like)
			return
		}
		for x, dark := range darkness[0] {
			*(*[4]uint8)(row[4*x:]) = p.paper.mix(p.ink, max(dark, darkness[1][y])).bytes()
		}
		drawn[darkness[1][y]] = row
	})
}

var labelFont = sync.OnceValues(func() (*opentype.Font, error) { return opentype.Parse(goregular.TTF) })

// A labeller keeps the typeface for the last scale that it drew at.
type labeller struct {
	face  font.Face
	scale float64
}

// draw numbers the lines along the bottom and the left, where a shape seldom is.
func (l *labeller) draw(p graphPaper) error {
	const points, smallestScale = 11.5, 0.7
	if p.scale < smallestScale {
		return nil
	}
	if l.scale != p.scale {
		typeface, err := labelFont()
		if err != nil {
			return err
		}
		if l.face, err = opentype.NewFace(typeface, &opentype.FaceOptions{Size: points * p.scale, DPI: 72}); err != nil {
			return err
		}
		l.scale = p.scale
	}
	c := p.ink.mix(p.paper, 0.15).bytes()
	pen := font.Drawer{Dst: p.img, Src: image.NewUniform(color.RGBA{c[0], c[1], c[2], c[3]}), Face: l.face}
	gap, size := int(4*p.scale), p.img.Rect.Size()
	decimals := max(0, -int(math.Floor(math.Log10(p.major)+1e-9)))
	for axis := range 2 {
		p.eachLine(axis, p.major, func(multiple, place float64) {
			label := strings.Replace(strconv.FormatFloat(multiple*p.major+0, 'f', decimals, 64), "-", "−", 1)
			at := [...]image.Point{{int(place) + gap, size.Y - gap - 1}, {gap, int(place) - gap}}[axis]
			fits := at.X+pen.MeasureString(label).Ceil() < size.X && at.Y > 3*gap
			if inCorner := at.X < 10*gap && at.Y > size.Y-6*gap; fits && !inCorner {
				if p.palette == &dark { // pale figures would be lost on most colours
					paint(p.img, image.Rect(at.X-gap/2, at.Y-5*gap/2, at.X+pen.MeasureString(label).Ceil()+gap/2, at.Y+gap/2).Intersect(p.img.Rect), p.paper)
				}
				pen.Dot = fixed.P(at.X, at.Y)
				pen.DrawString(label)
			}
		})
	}
	return nil
}

package mesh_test

import (
	"testing"

	"github.com/zeroset3d/zeroset/internal/base/geom"
	"github.com/zeroset3d/zeroset/internal/testing/meshtest"
)

func TestALongBlendIsWithinTheToleranceAndKeepsItsSmallestShape(t *testing.T) {
	long(t)
	const script = `balls = for i in range(40) { sphere(1 + 0.3sin(7i)).move(0.55sqrt(i), 0, sin(3i)).rotate(137.5i) }
union([balls, sphere(0.08).move(0, 0, 2.6)], blend: 0.6) + box(100, 2, 2).move(x: 52)`
	job{script: script}.measure(t, 0, []meshtest.Spot{{At: geom.XYZ(0, 0, 2.6), Radius: 0.1}})
}

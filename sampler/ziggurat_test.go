package sampler

import (
	"math"
	"testing"
)

// If a curve strayed further from a chord than its bend, some points would be judged wrongly.
func TestCurvesStayNearTheirChords(t *testing.T) {
	const places = 1000
	for _, z := range []*ziggurat{normalZiggurat, exponentialZiggurat} {
		for layer := 1; layer < layerCount; layer++ {
			bottom, top := z.height[layer], z.height[layer+1]
			for i := 0.0; i <= places; i++ {
				x := z.width[layer+1] + i/places*(z.width[layer]-z.width[layer+1])
				gap := (z.density(x)-bottom)/(top-bottom) - z.chord(layer, x)
				if math.Abs(gap) > z.bend[layer] {
					t.Fatalf("layer %d: a gap of %g, but a bend of %g", layer, gap, z.bend[layer])
				}
			}
		}
	}
}

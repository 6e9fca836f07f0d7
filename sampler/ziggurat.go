package sampler

import "math"

// The ziggurat method (Marsaglia and Tsang 2000) draws from a density that falls away from x = 0.
// The curve is covered with a stack of rectangular layers of equal area, widest at the bottom:
//
//  1. Pick a layer, and a place x along it, both uniformly.
//  2. If the layer above also reaches x, the point is surely under the curve. Return x.
//     Nearly every draw ends here.
//  3. Otherwise, in the bottom layer, return a draw from the density's tail. In any other,
//     pick a height in the layer. Return x if that is under the curve, and start again if not.
//
// One random word serves for step 1. Its low 8 bits pick the layer, the next bit picks the sign,
// and its top 53 bits, the fraction, pick the place.
type ziggurat struct {
	// Layer i runs from 0 to width[i], and from height[i] up to height[i+1].
	width, height [layerCount + 1]float64
	bend          [layerCount]float64 // see measureBend
	density       func(x float64) float64
	drawTail      func(r *Random, start float64) float64
	// signedLayers has every layer twice, once for each value of the sign bit.
	signedLayers [signedLayerCount]signedLayer
}

const (
	layerCount       = 256
	signedLayerCount = 2 * layerCount
)

// signedLayer is what steps 1 and 2 need to know, worked out in advance.
type signedLayer struct {
	scale     float64 // turns a fraction into x, with its sign
	sureBelow uint64  // a fraction below this is surely under the curve
}

// fallingCurve describes a density that is 1 at x = 0, and falls from there.
type fallingCurve struct {
	density   func(x float64) float64
	inverse   func(height float64) float64           // the x at which the density has that height
	drawTail  func(r *Random, start float64) float64 // draws an x beyond start
	symmetric bool                                   // x may be negative too
	// With these two values, 256 layers end exactly at the top of the curve.
	tailStart, layerArea float64
}

var normalZiggurat = newZiggurat(fallingCurve{
	density:   func(x float64) float64 { return math.Exp(-x * x / 2) },
	inverse:   func(height float64) float64 { return math.Sqrt(-2 * math.Log(height)) },
	drawTail:  drawNormalTail,
	symmetric: true,
	tailStart: 3.6541528853610088,
	layerArea: 4.928673233974658e-3,
})

var exponentialZiggurat = newZiggurat(fallingCurve{
	density:   func(x float64) float64 { return math.Exp(-x) },
	inverse:   func(height float64) float64 { return -math.Log(height) },
	drawTail:  drawExponentialTail,
	tailStart: 7.69711747013104972,
	layerArea: 3.949659822581557e-3,
})

// drawNormalTail draws by rejection from an exponential that covers the tail.
func drawNormalTail(r *Random, start float64) float64 {
	for {
		excess := exponentialByInversion(r) / start
		if 2*exponentialByInversion(r) > excess*excess {
			return start + excess
		}
	}
}

// drawExponentialTail uses the fact that an exponential's tail has the shape of the whole.
func drawExponentialTail(r *Random, start float64) float64 {
	return start + exponentialByInversion(r)
}

// exponentialByInversion makes an exponential number the slow way, which needs no ziggurat.
func exponentialByInversion(r *Random) float64 { return -math.Log1p(-r.Uniform()) }

func newZiggurat(curve fallingCurve) *ziggurat {
	z := &ziggurat{density: curve.density, drawTail: curve.drawTail}

	// The bottom layer sticks out past the start of the tail by as much area as the tail has.
	z.height[1] = curve.density(curve.tailStart)
	z.width[0] = curve.layerArea / z.height[1]
	z.width[1] = curve.tailStart
	for i := 2; i < layerCount; i++ {
		z.height[i] = z.height[i-1] + curve.layerArea/z.width[i-1]
		z.width[i] = curve.inverse(z.height[i])
	}
	z.height[layerCount] = 1

	for i := range layerCount {
		layer := signedLayer{
			scale:     z.width[i] / fractionCount,
			sureBelow: uint64(z.width[i+1] / z.width[i] * fractionCount),
		}
		z.bend[i] = z.measureBend(i)
		z.signedLayers[i] = layer
		if curve.symmetric {
			layer.scale = -layer.scale
		}
		z.signedLayers[layerCount+i] = layer
	}
	return z
}

// fill fills the block with draws from the density.
func (z *ziggurat) fill(r *Random, block []float64) {
	for len(block) > 0 {
		filled, unsureWord := z.fillWhileSure(&r.generator, block)
		block = block[filled:]
		if len(block) == 0 {
			return
		}
		if x, ok := z.resolve(r, unsureWord); ok {
			block[0] = x
			block = block[1:]
		}
	}
}

// fillWhileSure is steps 1 and 2. It fills the block until it draws a word that needs step 3.
// Its loop makes no calls once compiled, so the generator stays in registers.
func (z *ziggurat) fillWhileSure(generator *xoshiro, block []float64) (filled int, word uint64) {
	state := *generator
	layers := &z.signedLayers
	for i := range block {
		state, word = state.next()
		layer := &layers[word%signedLayerCount]
		fraction := word >> fractionShift
		if fraction >= layer.sureBelow {
			*generator = state
			return i, word
		}
		block[i] = float64(int64(fraction)) * layer.scale
	}
	*generator = state
	return len(block), 0
}

// resolve is step 3. It reports false if the word's point lies above the curve.
func (z *ziggurat) resolve(r *Random, word uint64) (x float64, ok bool) {
	layer := int(word % layerCount)
	sign := z.signedLayers[word%signedLayerCount].scale
	if layer == 0 {
		tailStart := z.width[1]
		return math.Copysign(z.drawTail(r, tailStart), sign), true
	}
	x = toUniform(word) * z.width[layer]
	bottom, top := z.height[layer], z.height[layer+1]
	up := r.Uniform() // the share of the way from the bottom to the top
	// The curve is so nearly straight across a layer that its chord settles almost every case.
	aboveChord := up - z.chord(layer, x)
	isUnder := aboveChord < 0
	if math.Abs(aboveChord) < z.bend[layer] {
		isUnder = bottom+up*(top-bottom) <= z.density(x)
	}
	return math.Copysign(x, sign), isUnder
}

// chord returns the height at x of the straight line between the points where the curve enters
// and leaves a layer, as a share of the layer's height.
func (z *ziggurat) chord(layer int, x float64) float64 {
	return (z.width[layer] - x) / (z.width[layer] - z.width[layer+1])
}

// measureBend bounds how far the curve strays from that line, in the same unit.
func (z *ziggurat) measureBend(layer int) float64 {
	const places, margin = 4, 2
	bottom, top := z.height[layer], z.height[layer+1]
	bend := 0.0
	for i := 1.0; i < places; i++ {
		x := z.width[layer] + i/places*(z.width[layer+1]-z.width[layer])
		curve := (z.density(x) - bottom) / (top - bottom)
		bend = max(bend, math.Abs(curve-z.chord(layer, x)))
	}
	return margin * bend
}

package sampler

import (
	"encoding/binary"
	"math"
	"math/bits"
	"math/rand/v2"
)

const randomBlock = 64

// Random is one chain's stream of random numbers. A copy continues as the
// original would, which is what makes a chain's state a checkpoint.
//
// Through math/rand, two numbers cost more than the rest of a Metropolis step.
// Here they are made a block at a time, with the generator held in registers.
type Random struct {
	source                xoshiro
	normals, exponentials [randomBlock]float64
	normalsLeft, expsLeft uint
}

// NewRandom returns the given stream of a seed. Streams are independent.
func NewRandom(seed, stream uint64) Random {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	binary.LittleEndian.PutUint64(key[8:], stream)
	mix := rand.NewChaCha8(key)
	return Random{source: xoshiro{mix.Uint64(), mix.Uint64(), mix.Uint64(), mix.Uint64()}}
}

// Uniform returns a number uniform on [0, 1).
func (r *Random) Uniform() float64 {
	var word uint64
	r.source, word = r.source.next()
	return unit(word)
}

// Normal returns a standard normal number.
func (r *Random) Normal() float64 {
	if r.normalsLeft == 0 {
		r.makeNormals()
	}
	r.normalsLeft--
	return r.normals[r.normalsLeft%randomBlock]
}

// Exponential returns minus the logarithm of a uniform number, without taking a logarithm.
func (r *Random) Exponential() float64 {
	if r.expsLeft == 0 {
		r.makeExponentials()
	}
	r.expsLeft--
	return r.exponentials[r.expsLeft%randomBlock]
}

// logUniform returns the logarithm of a number uniform on (0, 1].
func (r *Random) logUniform() float64 { return -r.Exponential() }

//go:noinline
func (r *Random) makeNormals() {
	normalZiggurat.fill(r, r.normals[:])
	r.normalsLeft = randomBlock
}

//go:noinline
func (r *Random) makeExponentials() {
	exponentialZiggurat.fill(r, r.exponentials[:])
	r.expsLeft = randomBlock
}

// xoshiro is the xoshiro256++ generator of Blackman and Vigna (2021).
type xoshiro struct{ a, b, c, d uint64 }

func (x xoshiro) next() (xoshiro, uint64) {
	c, d := x.c^x.a, x.d^x.b
	return xoshiro{x.a ^ d, x.b ^ c, c ^ x.b<<17, bits.RotateLeft64(d, 45)}, bits.RotateLeft64(x.a+x.d, 23) + x.a
}

func unit(word uint64) float64 { return float64(int64(word>>11)) / (1 << 53) }

// ziggurat covers a falling density with layers of equal area (Marsaglia and
// Tsang 2000). Nearly every point in a layer is under the curve without a test.
type ziggurat struct {
	width, height [257]float64 // of each layer's lower edge
	density       func(float64) float64
	tail          func(r *Random, from float64) float64
	// A word's low 8 bits pick a layer, the next its sign, and the top 53 a place along it.
	picks [512]struct {
		scale float64 // from those 53 bits to a signed value
		clear uint64  // up to here they need no test
	}
}

var (
	normalZiggurat = newZiggurat(3.6541528853610088, 4.928673233974658e-3, -1,
		func(x float64) float64 { return math.Exp(-x * x / 2) },
		func(y float64) float64 { return math.Sqrt(-2 * math.Log(y)) },
		func(r *Random, from float64) float64 {
			for {
				if x := -math.Log1p(-r.Uniform()) / from; -2*math.Log1p(-r.Uniform()) > x*x {
					return from + x
				}
			}
		})
	exponentialZiggurat = newZiggurat(7.69711747013104972, 3.949659822581557e-3, 1,
		func(x float64) float64 { return math.Exp(-x) },
		func(y float64) float64 { return -math.Log(y) },
		func(r *Random, from float64) float64 { return from - math.Log1p(-r.Uniform()) })
)

// newZiggurat takes -1 as the other sign for a symmetric density, and 1 for a one-sided one.
func newZiggurat(edge, area, otherSign float64, density, inverse func(float64) float64, tail func(*Random, float64) float64) *ziggurat {
	z := &ziggurat{density: density, tail: tail}
	z.width[0], z.width[1], z.height[1] = area/density(edge), edge, density(edge)
	for i := 2; i < 256; i++ {
		z.height[i] = z.height[i-1] + area/z.width[i-1]
		z.width[i] = inverse(z.height[i])
	}
	z.height[256] = 1
	for i := range z.picks {
		layer, sign := i&255, [2]float64{1, otherSign}[i>>8]
		z.picks[i].scale, z.picks[i].clear = sign*z.width[layer]/(1<<53), uint64(z.width[layer+1]/z.width[layer]*(1<<53))
	}
	return z
}

func (z *ziggurat) fill(r *Random, block []float64) {
	for len(block) > 0 {
		done, word := z.fillClear(&r.source, block)
		if block = block[done:]; len(block) == 0 {
			return
		}
		layer := word & 255
		x := unit(word) * z.width[layer]
		if layer == 0 {
			x = z.tail(r, z.width[1])
		} else if z.height[layer]+r.Uniform()*(z.height[layer+1]-z.height[layer]) > z.density(x) {
			continue
		}
		block[0], block = math.Copysign(x, z.picks[word&511].scale), block[1:]
	}
}

// fillClear fills the block until it draws a word that needs a test. It calls nothing, so all stays in registers.
func (z *ziggurat) fillClear(generator *xoshiro, block []float64) (done int, word uint64) {
	source, picks := *generator, &z.picks
	for done = range block {
		source, word = source.next()
		pick := &picks[word&511]
		if word>>11 >= pick.clear {
			*generator = source
			return done, word
		}
		block[done] = float64(int64(word>>11)) * pick.scale
	}
	*generator = source
	return len(block), 0
}

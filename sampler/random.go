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
	return r.normals[r.normalsLeft]
}

// Exponential returns minus the logarithm of a uniform number, without taking a logarithm.
func (r *Random) Exponential() float64 {
	if r.expsLeft == 0 {
		r.makeExponentials()
	}
	r.expsLeft--
	return r.exponentials[r.expsLeft]
}

//go:noinline
func (r *Random) makeNormals() {
	normalZiggurat.fill(r, &r.normals)
	r.normalsLeft = randomBlock
}

//go:noinline
func (r *Random) makeExponentials() {
	exponentialZiggurat.fill(r, &r.exponentials)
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
	sign          uint64 // the sign bit, if the density is symmetric
}

var (
	normalZiggurat = newZiggurat(3.6541528853610088, 4.928673233974658e-3, 1<<63,
		func(x float64) float64 { return math.Exp(-x * x / 2) },
		func(y float64) float64 { return math.Sqrt(-2 * math.Log(y)) },
		func(r *Random, from float64) float64 {
			for {
				if x := -math.Log1p(-r.Uniform()) / from; -2*math.Log1p(-r.Uniform()) > x*x {
					return from + x
				}
			}
		})
	exponentialZiggurat = newZiggurat(7.69711747013104972, 3.949659822581557e-3, 0,
		func(x float64) float64 { return math.Exp(-x) },
		func(y float64) float64 { return -math.Log(y) },
		func(r *Random, from float64) float64 { return from - math.Log1p(-r.Uniform()) })
)

func newZiggurat(edge, area float64, sign uint64, density, inverse func(float64) float64, tail func(*Random, float64) float64) *ziggurat {
	z := &ziggurat{density: density, tail: tail, sign: sign}
	z.width[0], z.width[1], z.height[1] = area/density(edge), edge, density(edge)
	for i := 2; i < 256; i++ {
		z.height[i] = z.height[i-1] + area/z.width[i-1]
		z.width[i] = inverse(z.height[i])
	}
	z.height[256] = 1
	return z
}

func (z *ziggurat) fill(r *Random, block *[randomBlock]float64) {
	for i := 0; i < len(block); {
		source := r.source
		var word uint64
		var x float64
		for ; i < len(block); i++ {
			source, word = source.next()
			if x = unit(word) * z.width[word&255]; x >= z.width[word&255+1] {
				break
			}
			block[i] = z.signed(x, word)
		}
		r.source = source
		if layer := word & 255; i < len(block) {
			if layer == 0 {
				x = z.tail(r, z.width[1])
			} else if z.height[layer]+r.Uniform()*(z.height[layer+1]-z.height[layer]) > z.density(x) {
				continue
			}
			block[i] = z.signed(x, word)
			i++
		}
	}
}

// signed takes the sign from bit 8, which neither the layer nor the size has used.
func (z *ziggurat) signed(x float64, word uint64) float64 {
	return math.Float64frombits(math.Float64bits(x) | word<<55&z.sign)
}

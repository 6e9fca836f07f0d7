package sampler

import (
	"encoding/binary"
	"math/bits"
	"math/rand/v2"
)

// xoshiro is the state of the xoshiro256++ generator (Blackman and Vigna 2021),
// which makes random 64-bit words.
type xoshiro struct{ s0, s1, s2, s3 uint64 }

// newXoshiro scrambles the seed and the stream with ChaCha8,
// so that neighbouring seeds or streams give unrelated states.
func newXoshiro(seed, stream uint64) xoshiro {
	var key [32]byte
	binary.LittleEndian.PutUint64(key[:], seed)
	binary.LittleEndian.PutUint64(key[8:], stream)
	scrambler := rand.NewChaCha8(key)
	return xoshiro{
		s0: scrambler.Uint64(),
		s1: scrambler.Uint64(),
		s2: scrambler.Uint64(),
		s3: scrambler.Uint64(),
	}
}

// next returns the following state, and a random word. The shifts and rotations are the paper's.
// The state goes in and out by value, so that a loop can keep it in registers.
func (x xoshiro) next() (xoshiro, uint64) {
	s2 := x.s2 ^ x.s0
	s3 := x.s3 ^ x.s1
	return xoshiro{
		s0: x.s0 ^ s3,
		s1: x.s1 ^ s2,
		s2: s2 ^ (x.s1 << 17),
		s3: bits.RotateLeft64(s3, 45),
	}, bits.RotateLeft64(x.s0+x.s3, 23) + x.s0
}

// A float64 holds 53 significant bits, so a uniform number is made from a word's top 53.
const (
	fractionBits  = 53
	fractionShift = 64 - fractionBits
	fractionCount = 1 << fractionBits // the number of values that those bits can take
)

// toUniform turns a random word into a number uniform on [0, 1).
// It converts through int64, which processors do faster than from uint64.
func toUniform(word uint64) float64 {
	return float64(int64(word>>fractionShift)) / fractionCount
}

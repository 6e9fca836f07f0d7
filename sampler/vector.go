package sampler

// Chains run on different cores. If two of them write to the same line of the processor's cache,
// each becomes several times slower. So whatever a chain writes at every draw is padded to
// keep other chains' data off its lines.
const (
	cacheLineBytes     = 128
	floatsPerCacheLine = cacheLineBytes / 8
)

// cacheLinePadding goes at the end of a struct that is written at every draw.
type cacheLinePadding [cacheLineBytes]byte

// newVector returns n zeros on cache lines of their own.
func newVector(n int) []float64 {
	lines := (n + floatsPerCacheLine - 1) / floatsPerCacheLine
	return make([]float64, n, lines*floatsPerCacheLine)
}

// cloneVector returns a copy of values on cache lines of its own. The copy of nil is nil.
func cloneVector(values []float64) []float64 {
	if values == nil {
		return nil
	}
	copied := newVector(len(values))
	copy(copied, values)
	return copied
}

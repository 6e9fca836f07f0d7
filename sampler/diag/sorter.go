package diag

// Sorter sorts one set of draws after another, and reuses its buffers.
// The zero Sorter is ready to use.
type Sorter struct {
	ranker ranker
	sorted []float64
}

// Sorted returns the draws in increasing order. They must be finite.
// The result is good until the next call.
func (s *Sorter) Sorted(draws []float64) []float64 {
	s.ranker.sort(draws)
	s.sorted = resized(s.sorted, len(draws))
	s.ranker.writeSorted(s.sorted, draws)
	return s.sorted
}

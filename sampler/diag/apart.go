package diag

// ChainsApart returns the few chains that stand apart from the rest by more than further draws
// would mend, or nil if there are none. The length is that of the shortest chain.
func (s *Summary) ChainsApart(length int) []int {
	j := judge{Evidence: &Evidence{Walkers: s.ofWalkers, Length: length}}
	if s.Outlier == noChain || !j.chainsDisagreeOn(s) {
		return nil
	}
	return s.outliers()
}

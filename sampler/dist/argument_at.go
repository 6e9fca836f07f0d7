package dist

// Argument describes x for k = 0, and otherwise one of the parameters.
func (f *Family) Argument(k int) Argument {
	if k == 0 {
		return f.Variate
	}
	return f.Params[k-1]
}

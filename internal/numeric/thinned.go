package numeric

// Thinned returns at most so many of some items, evenly spread. If that is all, it makes no copy.
func Thinned[T any](items []T, most int) []T {
	if len(items) <= most {
		return items
	}
	kept := make([]T, most)
	for i := range kept {
		kept[i] = items[i*len(items)/most]
	}
	return kept
}

package sampler

// pathShortener keeps the paths of NUTS short while warm-up is fitting the metric.
// A fit learns nearly as much from the end of a short path as from that of a long one.
//
// The zero value does nothing, which suits every other kernel.
type pathShortener struct {
	kernel   *nuts
	maxDepth int // the user's limit
	// usualDepth is that of the latest path that was left to find its own length.
	usualDepth int
	// mayRush is set while the chain has settled, and moves freely between levels of the density.
	// One that is far from the mode or deep in a funnel needs whole paths to get out.
	mayRush bool
}

func newPathShortener(kernel *nuts) pathShortener {
	return pathShortener{kernel: kernel, maxDepth: kernel.maxDepth}
}

// rushes reports whether the path of that draw is cut short. Every eighth path is not.
func (p *pathShortener) rushes(draw int) bool { return p.mayRush && draw%8 != 0 }

// beforeDraw limits the depth of the next path.
func (p *pathShortener) beforeDraw(draw, warmup int) {
	if p.kernel == nil {
		return
	}
	// With the poor metrics of the start, a path can take a thousand steps. It is cheaper to
	// stop early and fit a better one. This limit reaches the default half way through warm-up.
	const firstDepth = 6
	depth := firstDepth + 2*(DefaultMaxDepth-firstDepth)*draw/warmup
	if p.rushes(draw) {
		depth = max(1, p.usualDepth-2) // a quarter of the usual length
	}
	p.kernel.maxDepth = min(depth, p.maxDepth)
}

// afterDraw lifts the limit, so that the kernel holds nothing that a checkpoint would miss.
func (p *pathShortener) afterDraw(draw int, move *Transition) {
	if p.kernel == nil {
		return
	}
	p.kernel.maxDepth = p.maxDepth
	if !p.rushes(draw) {
		p.usualDepth = int(move.Depth)
	}
}

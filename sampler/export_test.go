package sampler

// Overspend puts a walnuts chain far over its budget for refining, without the wait.
func (c *Chain) Overspend() { c.state.walnuts.debt = 2 * maxDebt }

// Warps counts the coordinates that the metric warps.
func (m *Metric) Warps() int { return len(m.allWarps()) }

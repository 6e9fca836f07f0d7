package sampler

import (
	"errors"
	"fmt"

	"mixwell/internal/numeric"
)

// check returns an error if no sampler could run on the target with these settings.
func (c Config) check(target Target) error {
	support := target.Support()
	validStepSize := numeric.IsFinite(c.StepSize) && c.StepSize >= 0
	validTargetAccept := 0 <= c.TargetAccept && c.TargetAccept < 1
	switch {
	case len(support) == 0:
		return errors.New("the target has no variables")
	case len(c.Start) != len(support):
		return fmt.Errorf("the start has %d values for %d variables", len(c.Start), len(support))
	case !validStepSize:
		return fmt.Errorf("the step size must be a positive number, not %g", c.StepSize)
	case c.Warmup < 0 || c.Leapfrog < 0 || c.MaxDepth < 0:
		return errors.New("warm-up, leapfrog steps and tree depth cannot be negative")
	case c.MaxDepth > DeepestTree:
		return fmt.Errorf("the tree depth cannot be above %d", DeepestTree)
	case c.Paths < 0 || c.Paths > MostPaths:
		return fmt.Errorf("a draw must have from 1 to %d paths, not %d", MostPaths, c.Paths)
	case !validTargetAccept:
		return fmt.Errorf("the target acceptance must lie between 0 and 1, not %g", c.TargetAccept)
	}
	for i, interval := range support {
		x := c.Start[i]
		if !numeric.IsFinite(x) || !interval.Contains(x) {
			return fmt.Errorf("the start %g is outside the bounds %v", x, interval)
		}
	}
	return nil
}

// checkStartOffBounds returns an error if the start lies exactly on a bound. Kernels that move
// in unbounded coordinates need this check, because there a bound is infinitely far away.
func (c Config) checkStartOffBounds(target Target) error {
	for i, interval := range target.Support() {
		x := c.Start[i]
		if x == interval.Lo || x == interval.Hi {
			return fmt.Errorf(
				"this sampler could never leave a start on the bound %g: start inside it", x)
		}
	}
	return nil
}

package dist

import "math"

// overlap is the chance that one beta variable, the inner, is on a given side of another, the
// outer. It is the integral of the outer's density times the inner's tail, over the offset of the
// logit from the outer's mode. The outer should be the narrower, so that the tail is smooth.
type overlap struct {
	outer          betaKernel
	innerA, innerB *positive
	side           side
}

// overlapPoint is the log of an overlap or of its integrand, with its slopes.
type overlapPoint struct {
	value   float64
	dOffset float64
	dShapes [4]float64 // in the logs of the outer's a and b, and then of the inner's
}

// betaSpread returns roughly the standard deviation of the logit of a beta variable.
func betaSpread(a, b *positive) float64 {
	smaller := min(a.value, b.value)
	return max(1/smaller, 1/math.Sqrt(smaller))
}

// at returns the integrand. Its slopes in the outer's shapes are for a fixed offset, and lack the
// slopes of the outer's peak. At a fixed logit they would be huge and of both signs.
func (o overlap) at(offset float64) overlapPoint {
	logit := o.outer.a.log - o.outer.b.log + offset
	c := chanceOf(logit)
	excess := o.outer.excess(c)
	if math.Abs(offset) < 1 {
		excess = o.outer.b.value * c.p * math.Expm1(-offset) // the same, but it does not cancel
	}
	kernel, sideA, sideB := o.outer.at(c, excess)
	tail := incompleteBeta(o.innerA, o.innerB, logit, o.side)
	return overlapPoint{
		value:   kernel + tail.value,
		dOffset: excess + tail.dX,
		dShapes: [...]float64{
			tail.dX - sideA.deviance, -tail.dX - sideB.deviance, tail.dA, tail.dB,
		},
	}
}

// mode returns the offset at which the integrand is greatest, and its width there.
// The log of the integrand is concave, so bisection on its slope finds the place.
func (o overlap) mode() (offset, width float64) {
	const farthest, halvings = 2000, 60
	unit := min(1, betaSpread(o.outer.a, o.outer.b))
	hi := math.Asinh(farthest / unit)
	lo := -hi
	for range halvings {
		middle := (lo + hi) / 2
		offset = unit * math.Sinh(middle)
		if o.at(offset).dOffset > 0 {
			lo = middle
		} else {
			hi = middle
		}
		if unit*(math.Sinh(hi)-math.Sinh(lo)) < 1e-3*o.widthAt(offset) {
			break
		}
	}
	return offset, o.widthAt(offset)
}

// widthAt returns roughly the least distance over which the integrand bends, near an offset.
func (o overlap) widthAt(offset float64) float64 {
	c := chanceOf(o.outer.a.log - o.outer.b.log + offset)
	shapes := o.outer.total.value + o.innerA.value + o.innerB.value
	return 1 / math.Sqrt(1+shapes*c.p*c.q)
}

// integral returns the log of the overlap. It uses the trapezoid rule in u, where the offset is
// mode + width·sinh(u), and halves the step until the result settles.
func (o overlap) integral() overlapPoint {
	const (
		firstStep, lastStep = 0.5, 1.0 / 256
		farthest            = 50   // in u
		negligible          = -40  // as the log of a share of the greatest height
		settled             = 1e-9 // the error left is then far less than this last change
	)
	mode, width := o.mode()
	top := o.at(mode)
	if top.value == -inf {
		return overlapPoint{value: -inf}
	}
	sum := 1.0
	slopes := top.dShapes
	addNodes := func(first, stride float64) {
		for u := first; math.Abs(u) < farthest; u += stride {
			point := o.at(mode + width*math.Sinh(u))
			// Only rounding error can put a point much above the top.
			logHeight := min(point.value-top.value, 1)
			if logHeight < negligible || math.IsNaN(logHeight) {
				return
			}
			height := math.Exp(logHeight) * math.Cosh(u)
			sum += height
			for k, slope := range point.dShapes {
				slopes[k] += height * slope
			}
		}
	}
	step := firstStep
	addNodes(step, step)
	addNodes(-step, -step)
	tolerance := settled + 1e-14*math.Abs(top.value)
	for step > lastStep {
		before := sum
		addNodes(step/2, step)
		addNodes(-step/2, -step)
		step /= 2
		if math.Abs(sum-2*before) < tolerance*sum {
			break
		}
	}

	result := overlapPoint{value: top.value + math.Log(sum*step*width)}
	for k, slope := range slopes {
		result.dShapes[k] = slope / sum
	}
	result.dShapes[0] += o.outer.fallA()
	result.dShapes[1] += o.outer.fallB()
	return result
}

package plot

import "math"

// drawTopMargin draws functions of x in a strip above the figure, all to one scale.
func (d *drawer) drawTopMargin(layers []Layer) {
	if len(layers) == 0 {
		return
	}
	xs := make([]float64, dotsAcross*d.W)
	for i := range xs {
		xs[i] = d.x.value(float64(i)/dotsAcross + firstDotColumn)
	}
	heights, tallest := evaluate(layers, xs)
	if tallest == 0 {
		return
	}

	heightAxis, _ := Axis{Hi: tallest, Hidden: true}.fitRows(topMarginRows)
	strip := drawer{
		Rect:   Rect{X: d.X, Y: d.Y - topMarginRows, W: d.W, H: topMarginRows},
		x:      d.x,
		y:      Scale{Axis: heightAxis, cells: topMarginRows},
		canvas: d.canvas,
	}
	for i := range layers {
		layer := &layers[i]
		if layer.Kind == Fill {
			strip.drawFill(layer)
		} else {
			strip.drawPath(xs, heights[i], layer.Ink)
		}
	}
}

// drawRightMargin draws functions of y in a strip to the right of the figure, all to one scale.
// Their heights run from left to right.
func (d *drawer) drawRightMargin(layers []Layer) {
	if len(layers) == 0 {
		return
	}
	ys := make([]float64, dotsUp*d.H)
	for i := range ys {
		ys[i] = d.y.value(float64(i)/dotsUp + firstDotRow)
	}
	heights, tallest := evaluate(layers, ys)
	if tallest == 0 {
		return
	}

	const gap = 1
	const width = rightMarginColumns - gap
	strip := drawer{
		Rect:   Rect{X: d.X + d.W + gap, Y: d.Y, W: width, H: d.H},
		x:      Scale{Axis: Axis{Hi: tallest}, cells: width},
		y:      d.y,
		canvas: d.canvas,
	}
	for i := range layers {
		layer := &layers[i]
		if layer.Kind == Curve {
			strip.drawPath(heights[i], ys, layer.Ink)
		} else {
			strip.drawSidewaysFill(heights[i], layer.Ink)
		}
	}
}

// drawSidewaysFill fills each row from the left, given a value of x for each dot row.
func (d *drawer) drawSidewaysFill(xs []float64, ink Ink) {
	for row := range d.H {
		// The centre of a row lies between its second and third dot rows.
		x := (xs[dotsUp*row+1] + xs[dotsUp*row+2]) / 2
		length := fillLength(0, d.x.position(x))
		for column := range d.W {
			d.fillCell(d.cell(column, row), length-float64(column), sidewaysBlocks, ink)
		}
	}
}

// evaluate returns each layer's heights at the given values, and the greatest finite height of
// them all. That is zero if none is positive.
func evaluate(layers []Layer, values []float64) (heights [][]float64, tallest float64) {
	for _, layer := range layers {
		layerHeights := layer.Func(values)
		for _, height := range layerHeights {
			if height < math.MaxFloat64 {
				tallest = max(tallest, height)
			}
		}
		heights = append(heights, layerHeights)
	}
	return heights, tallest
}

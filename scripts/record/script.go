package main

import "mixwell/internal/ptytest"

// The size of the terminal.
const (
	columns = 120
	rows    = 30
)

const upArrow = "\x1b[A"

var arguments = []string{"--seed", "8"}

// step is something to do, and how long to record for afterwards.
type step struct {
	keys    string   // pressed at the start
	mouse   []string // from hover, ptytest.MousePress and the like; spread evenly over the step
	seconds float64
	still   bool // the PNG shows the end of this step, or else the end of the script
}

var script = []step{
	{keys: "]]]", seconds: 2.5}, // slow enough to see the draws pile up
	{keys: "]", seconds: 3.5},
	{keys: "]" + upArrow, seconds: 0.3}, // faster, and a larger step three times
	{keys: upArrow, seconds: 0.3},
	{keys: upArrow, seconds: 0.6},
	{keys: "]]]", seconds: 1.5, still: true},
	{keys: " ", mouse: hover(72, 92, 14), seconds: 1.2},
	{keys: "tdonut\rshmc\r2[[ ", seconds: 2}, // the donut, HMC and the joint view
	{keys: "[[[[[", seconds: 0.5},            // slow enough to show the leapfrog paths
	{mouse: click(20, 10), seconds: 0.2},     // drop the chain off the ring
	{seconds: 3},
	{keys: "]]]]]", seconds: 2},
}

func click(column, row int) []string {
	return []string{ptytest.MousePress(column, row) + ptytest.MouseRelease(column, row)}
}

// hover returns the events of a mouse that moves to the right along a row.
func hover(firstColumn, lastColumn, row int) []string {
	var events []string
	for column := firstColumn; column <= lastColumn; column++ {
		events = append(events, ptytest.MouseMove(column, row))
	}
	return events
}

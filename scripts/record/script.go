package main

import "mixwell/internal/ptytest"

// The size of the terminal.
const (
	columns = 114
	rows    = 28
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
	{keys: "", seconds: 4},
	{keys: "]]]", seconds: 2.5},   // faster
	{keys: upArrow, seconds: 0.4}, // a larger step, three times
	{keys: upArrow, seconds: 0.4},
	{keys: upArrow, seconds: 1},
	{keys: "]]]", seconds: 2, still: true},
	{mouse: hover(20, 60, 10), seconds: 1},
	{keys: "tdonut\rshmc\r\t", seconds: 1.5}, // the donut, HMC and the joint view
	{keys: "[[[[[[[", seconds: 5},            // slow enough to show the leapfrog paths
	{keys: "]]]]", seconds: 2},
}

// hover returns the events of a mouse that moves to the right along a row.
func hover(firstColumn, lastColumn, row int) []string {
	var events []string
	for column := firstColumn; column <= lastColumn; column++ {
		events = append(events, ptytest.MouseMove(column, row))
	}
	return events
}

package ptytest

import "github.com/charmbracelet/x/ansi"

// MouseIsOn reports whether the program has asked for clicks and the wheel, in SGR form.
func (t *Terminal) MouseIsOn() bool {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	on := t.screen.modes
	clicks := on[ansi.ModeMouseNormal] || on[ansi.ModeMouseButtonEvent]
	return on[ansi.ModeMouseExtSgr] && (clicks || on[ansi.ModeMouseAnyEvent])
}

// HoverIsOn reports whether the program has asked for moves with no button held, in SGR form.
func (t *Terminal) HoverIsOn() bool {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	on := t.screen.modes
	return on[ansi.ModeMouseExtSgr] && on[ansi.ModeMouseAnyEvent]
}

// The functions below return what a terminal sends for a mouse event. Write it to Terminal.File,
// like a key. Columns and rows count from 0.

// MouseMove is a move with no button held.
func MouseMove(column, row int) string { return motion(ansi.MouseNone, column, row) }

// MouseDrag is a move with the left button held.
func MouseDrag(column, row int) string { return motion(ansi.MouseLeft, column, row) }

// MousePress is the left button going down.
func MousePress(column, row int) string { return press(ansi.MouseLeft, column, row) }

// MouseRelease is the left button coming up.
func MouseRelease(column, row int) string {
	return ansi.MouseSgr(buttonCode(ansi.MouseLeft, false), column, row, true)
}

// WheelUp is one notch of the wheel, away from the user.
func WheelUp(column, row int) string { return press(ansi.MouseWheelUp, column, row) }

// WheelDown is one notch of the wheel, towards the user.
func WheelDown(column, row int) string { return press(ansi.MouseWheelDown, column, row) }

func press(button ansi.MouseButton, column, row int) string {
	return ansi.MouseSgr(buttonCode(button, false), column, row, false)
}

func motion(button ansi.MouseButton, column, row int) string {
	return ansi.MouseSgr(buttonCode(button, true), column, row, false)
}

func buttonCode(button ansi.MouseButton, moving bool) byte {
	const shift, alt, ctrl = false, false, false
	return ansi.EncodeMouseButton(button, moving, shift, alt, ctrl)
}

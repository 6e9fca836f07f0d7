package ptytest

import (
	"image/color"
	"os"
	"slices"
	"strings"
)

// The size of a cell in pixels, on every kind of terminal.
const (
	CellWidth  = 9
	CellHeight = 19
)

// Kind says what a terminal can do. For a variant, copy one of those below and change a field.
type Kind struct {
	Answers    bool        // if false, no query gets an answer, whatever the other fields say
	Name       string      // the answer to XTVERSION; there is none if this is empty
	Env        []string    // the variables that the terminal sets, each as NAME=value
	Background color.Color // black if nil

	TellsCellSize      bool
	SynchronizedOutput bool

	KittyImages       bool // it stores Kitty images, and answers the Kitty query
	KittyPlaceholders bool // it shows those images in place of Unicode placeholders
	ITerm2Images      bool
	Sixel             bool
	ColorRegisters    int // the answer to XTSMGRAPHICS; there is none if this is 0

	BytesPerSecond int // the speed of the link from the program at the start; 0 is unlimited
}

var dark = color.RGBA{R: 0x16, G: 0x16, B: 0x1e, A: 0xff}

var (
	// Silent never answers a query. A program that waits for an answer will hang.
	Silent = Kind{}

	// Plain answers queries, but shows no images.
	Plain = Kind{
		Answers:       true,
		Env:           []string{"COLORTERM=truecolor"},
		Background:    dark,
		TellsCellSize: true,
	}

	// Kitty shows images through Unicode placeholders.
	Kitty = Kind{
		Answers:            true,
		Name:               "kitty(0.35.2)",
		Env:                []string{"TERM=xterm-kitty", "COLORTERM=truecolor"},
		Background:         dark,
		TellsCellSize:      true,
		SynchronizedOutput: true,
		KittyImages:        true,
		KittyPlaceholders:  true,
	}

	// OldKitty accepts Kitty images, but shows their placeholders as text.
	OldKitty = Kind{
		Answers:            true,
		Name:               "kitty(0.26.5)",
		Env:                []string{"TERM=xterm-kitty", "COLORTERM=truecolor"},
		Background:         dark,
		TellsCellSize:      true,
		SynchronizedOutput: true,
		KittyImages:        true,
	}

	// ITerm2 shows its own inline images, and Sixel.
	ITerm2 = Kind{
		Answers: true,
		Name:    "iTerm2 3.5.4",
		Env: []string{
			"TERM_PROGRAM=iTerm.app",
			"LC_TERMINAL=iTerm2",
			"COLORTERM=truecolor",
		},
		Background:         dark,
		TellsCellSize:      true,
		SynchronizedOutput: true,
		ITerm2Images:       true,
		Sixel:              true,
	}

	// Foot shows Sixel, with synchronized output.
	Foot = Kind{
		Answers:            true,
		Name:               "foot(1.16.2)",
		Env:                []string{"TERM=foot", "COLORTERM=truecolor"},
		Background:         dark,
		TellsCellSize:      true,
		SynchronizedOutput: true,
		Sixel:              true,
		ColorRegisters:     1024,
	}

	// XTerm shows Sixel, without synchronized output.
	XTerm = Kind{
		Answers:        true,
		Name:           "XTerm(390)",
		Background:     dark,
		TellsCellSize:  true,
		Sixel:          true,
		ColorRegisters: 256,
	}
)

// terminalVariables has the prefixes of the environment variables that describe a terminal.
var terminalVariables = []string{
	"TERM", "LC_TERMINAL", "COLORTERM", "COLORFGBG", "CLICOLOR", "NO_COLOR=", "TTY_FORCE=",
	"COLUMNS=", "LINES=", "GOOGLE_CLOUD_SHELL=", "TMUX", "STY=", "ZELLIJ", "SSH_TTY=",
	"SSH_CLIENT=", "SSH_CONNECTION=", "KITTY_", "GHOSTTY_", "WEZTERM_", "ITERM_", "KONSOLE_",
	"VTE_", "XTERM_", "WT_",
}

// environment returns this process's environment, with this kind of terminal in place of the one
// that the process itself runs on.
func (k Kind) environment() []string {
	inherited := slices.DeleteFunc(os.Environ(), describesTerminal)
	return slices.Concat(inherited, []string{"TERM=xterm-256color"}, k.Env)
}

func describesTerminal(variable string) bool {
	return slices.ContainsFunc(terminalVariables, func(prefix string) bool {
		return strings.HasPrefix(variable, prefix)
	})
}

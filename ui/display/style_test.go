package display

import "testing"

func TestTerminalsWithAFixedFont(t *testing.T) {
	for term, want := range map[string]bool{
		"linux": true, "linux-16color": true, "screen.linux": true, "vt100": true, "vt220": true,
		"vt100-am": true, "cons25": true, "ansi": true, "dumb": true,
		"xterm-256color": false, "vte-256color": false, "tmux-256color": false, "foot": false,
		"xterm-kitty": false, "": false,
	} {
		if got := fixedFont.MatchString(term); got != want {
			t.Errorf("TERM=%s gives %v", term, got)
		}
	}
}

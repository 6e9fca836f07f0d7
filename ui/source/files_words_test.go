package source

import "testing"

func TestAShortenedStatusKeepsItsEndOrShowsTheCut(t *testing.T) {
	const status = "1,152 rows, still in warm-up, last 47 s ago"
	for width, want := range map[int]string{
		43: status,
		35: "1,152 rows, warm-up, last 47 s ago",
		25: "warm-up, last 47 s ago",
		13: "last 47 s ago",
		7:  "last 4…",
	} {
		if got := fitStatus(status, width); got != want {
			t.Errorf("in %d cells: got %q, want %q", width, got, want)
		}
	}
}

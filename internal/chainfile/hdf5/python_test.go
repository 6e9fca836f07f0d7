package hdf5

import "testing"

func TestAPathStaysTextInPython(t *testing.T) {
	got := pythonString("C:\\é\"); exit(\n\x1b\xff")
	if want := `"C:\\é\"); exit(\n\x1b\udcff"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

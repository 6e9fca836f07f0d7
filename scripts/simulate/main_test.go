package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestTheExamplesHoldTheSimulatedData(t *testing.T) {
	for name, want := range files() {
		got, err := os.ReadFile(filepath.Join("../../examples", name))
		if err != nil {
			t.Fatal(err)
		}
		if string(got) != want {
			t.Errorf("%s is out of date: go run ./scripts/simulate examples", name)
		}
	}
}

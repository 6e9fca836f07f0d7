package dataset_test

import (
	"fmt"
	"os"
	"runtime"
	"strings"
	"testing"

	"mixwell/internal/dataset"
)

// allocatedBy returns the bytes that some work allocates.
func allocatedBy(work func()) int {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	work()
	runtime.ReadMemStats(&after)
	return int(after.TotalAlloc - before.TotalAlloc)
}

func TestJSONPastItsLimitIsNotRead(t *testing.T) {
	paths := save(t, `{"y": [1, 2]}`)
	if err := os.Truncate(paths[0], 2_000_000_001); err != nil { // this takes no room on disk
		t.Fatal(err)
	}
	var err error
	allocated := allocatedBy(func() { _, err = dataset.Read(paths...) })
	if !strings.Contains(fmt.Sprint(err), "longer than the limit") || allocated > 1<<20 {
		t.Errorf("%v, after %d bytes", err, allocated)
	}
}

func TestJSONTakesItsOwnSizeAndEightBytesForANumber(t *testing.T) {
	const count = 500_000
	text := `{"y": [` + strings.Repeat("1,", count-1) + "1]}"
	paths := save(t, text)
	allocated := allocatedBy(func() {
		set, err := dataset.Read(paths...)
		if err != nil {
			t.Fatal(err)
		}
		if y, err := set.Column("y"); len(y) != count {
			t.Errorf("%d values, %v", len(y), err)
		}
	})
	if allocated > len(text)+9*count {
		t.Errorf("%d bytes are allocated", allocated)
	}
}

func TestJSONIsSplitOnlyAtItsOwnPunctuation(t *testing.T) {
	expectY(t, map[string]string{
		`{"a,:\"]": {"y": [",", {}]}, "\u0079" : [ "[,\\" ,"\"}" ] }`: `text [,\|"};`,
		"[ {\"y\"\n:\t1 } ,\r\n{\"y\":2} ]\n":                         "[1 2]",
	})
}

package dataset_test

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"unsafe"

	"mixwell/internal/dataset"
	"mixwell/internal/numeric"
)

// save writes each text to a file, and returns their paths. They are called a, b and so on.
func save(t *testing.T, texts ...string) []string {
	t.Helper()
	folder := t.TempDir()
	var paths []string
	for i, text := range texts {
		path := filepath.Join(folder, string(rune('a'+i)))
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		paths = append(paths, path)
	}
	return paths
}

// readColumn saves text as a file, and returns the values in one of its columns as a string.
func readColumn(t *testing.T, text, name string) (string, error) {
	t.Helper()
	data, err := dataset.Read(save(t, text)...)
	if err != nil {
		return "", err
	}
	values, err := data.Column(name)
	return fmt.Sprint(values), err
}

// describe returns all that the files say of a name, on one line.
func describe(t *testing.T, name string, texts ...string) string {
	t.Helper()
	paths := save(t, texts...)
	errorText := func(err error) string {
		folder := filepath.Dir(paths[0]) + string(filepath.Separator)
		return "error " + strings.ReplaceAll(err.Error(), folder, "")
	}
	data, err := dataset.Read(paths...)
	if err != nil {
		return errorText(err)
	}
	if !data.Has(name) {
		return "unknown"
	}
	var parts []string
	description := data.Describe(name)
	if description.Text != nil {
		parts = append(parts, "text "+strings.Join(description.Text, "|"))
	}
	if description.Columns > 0 {
		parts = append(parts, fmt.Sprint("columns ", description.Columns))
	}
	if description.RowLabels != nil {
		parts = append(parts, "rows "+strings.Join(description.RowLabels, "|"))
	}
	values, err := data.Column(name)
	if err != nil {
		return strings.Join(append(parts, errorText(err)), "; ")
	}
	return strings.Join(append(parts, fmt.Sprint(values)), "; ")
}

// expectY checks how the description of y begins, for each file.
func expectY(t *testing.T, wantByFile map[string]string) {
	t.Helper()
	for text, want := range wantByFile {
		got := describe(t, "y", text)
		if !strings.HasPrefix(got, want) {
			t.Errorf("%.80q:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestTextColumns(t *testing.T) {
	expectY(t, map[string]string{
		"x,y\n1, a \n2,b\n":            `text a|b; error a: row 1, on line 2, column 2 (y): "a" is`,
		"x,y\n1,01\n2,1.50\n3,c\n":     "text 01|1.50|c; error a: row 3",
		"y\nTRUE\nfalse\n":             "text TRUE|false; [1 0]",
		"y\nYes\nno\nNO\n":             "text Yes|no|NO; [1 0 0]",
		"y\n<5\n7\n8\n":                "text <5|7|8; error a: row 1",
		"Title\ny\n7\n8\n":             "[7 8]",
		"y\nTRUE\n2\n":                 "[1 2]",
		"y\nCook County\nLake Wood\n":  "text Cook County|Lake Wood;",
		"y\nSite 1\nSite 2\nSite 3\n":  "text Site 1|Site 2|Site 3;",
		"y,x\na;1;b,u\nc;2;d,v\n":      "text a;1;b|c;2;d;",
		"y,x\n\"Cook, IL\",1\nb,2\n":   "text Cook, IL|b;",
		"y,x\nNone,1\nsome,2\n":        "text None|some;",
		"y,x\n-,1\n+,2\n":              "text -|+;",
		"y,x\nGr\xf6\xdfe,1\n":         "text Größe;",
		"y,x\naverage,1\naverage,2\n":  "text average|average;",
		"y,x\n1,1\n2,2\ny,x\n3,3\n4,4": "error a: line 4 repeats the header",
	})
}

func TestMissingCells(t *testing.T) {
	expectY(t, map[string]string{
		"x,y\n1,a\n2,\n3,b\n":       "error a: row 2, on line 3, column 2 (y): the cell is empty",
		"y\na\nb\nNA\nNA\n":         `error a: row 3, on line 4, column 1 (y): "NA" is a missing`,
		"x,y\n1,yes\n2,?\n":         "error a: row 2",
		"x,y\n1,1\n2,None\n":        "error a: row 2",
		"x,y\n1,1\n2,inf\n":         "error a: row 2",
		"y\n.\n1\n2\n3\n":           "error a: row 1",
		"y\n1\n\n3\n":               "error a: row 2, on line 3, column 1 (y): the cell is empty",
		"y\n\n1\n3\n":               "error a: row 1, on line 2",
		"y\na\n \nb\n":              "error a: row 2, on line 3",
		"y\n\n1\n\n\n\n3\n\n":       "error a: row 2, on line 5",
		"y\n1\n3\n\n\n":             "[1 3]",
		"y\n1\n# note\n3\n":         "[1 3]",
		"y\r\r\n1\r\r\n3\r\r\n":     "[1 3]",
		"Title\n\ny\n\n1\n\n3\n\n":  "[1 3]",
		"y\n" + ones(300) + "\n2\n": "error a: row 301, on line 302",
	})
}

func ones(lines int) string { return strings.Repeat("1\n", lines) }

func TestRowsWithTooManyCells(t *testing.T) {
	expectY(t, map[string]string{
		"y\n1,200\n2,300\n950\n": "error a: row 1, on line 2, column 1 (y): the comma in 1,200",

		"y\n1,200\n2,5\n":                            "[1.2 2.5]",
		"y\n1,200,000\n2,300,000\n":                  "error a: line 2 has 3 cells",
		"y\n1,200.5\n2,300.5\n3,100.5\n4,000.5\n":    "error a: line 2 has 2 cells",
		"x,y\n1,1,200\n2,2,300\n3,1,100\n4,5,000\n":  "error a: line 2 has 3 cells",
		"x,y\n\"a\",1,5\n\"b\",2,25\n":               "error a: line 2 has 3 cells",
		"x,y,note\na,950,\nb,1,200,\n":               "error a: line 3 has 4 cells",
		"x,y\na,b\nc,d,e\nf,g\n":                     "error a: line 3 has 3 cells",
		"x,y\n1,200,\n2,300,\n":                      "[200 300]",
		"\"x\",\"y\"\n\"1\",1,200\n\"2\",2,300\n":    "[200 300]",
		"x,y\n1,0.5,7\n2,0.1,8\n3,0.2,9\n4,0.3,10\n": "[7 8 9 10]",
	})
}

func TestJSON(t *testing.T) {
	const bad = "error a: variable y"
	expectY(t, map[string]string{
		`{"y": 3}`:                         "[3]",
		"\ufeff {\"y\": [1, -2e0]}":        "[1 -2]",
		utf16LE(`{"y": [1, 2]}`):           "[1 2]",
		`{"y": [[1, 2, 3], [4, 5, 6]]}`:    "columns 3; [1 4 2 5 3 6]",
		`{"y": [true, false]}`:             "text true|false; [1 0]",
		`{"y": ["a", " NaN, b"]}`:          "text a|NaN, b; " + bad + `, element 1: "a" is text`,
		`{"y": [1.50, "b"]}`:               "text 1.50|b; " + bad + ", element 2",
		`{"Y": 1}`:                         "unknown",
		`{"y": 1, "z": [NaN, -Inf, {}]}`:   "[1]",
		`{"y": [1, null]}`:                 bad + `, element 2: "null" is a missing`,
		`{"y": ["a", null]}`:               bad + `, element 2: "null" is a missing`,
		`{"y": [1, "NaN"]}`:                bad + `, element 2: "NaN" is a missing`,
		`{"y": [1, "-Inf"]}`:               bad + ", element 2: it is a missing or infinite",
		`{"y": [1, -Infinity]}`:            bad + ", element 2: it is a missing or infinite",
		`{"y": 1e999}`:                     bad + ": it is a missing or infinite",
		`{"y": [[1, 2], [3]]}`:             bad + ", row 2: it has 1 value, but row 1 has 2",
		`{"y": [[1], 2]}`:                  bad + ", row 2: it is not an array",
		`{"y": [1, [2]]}`:                  bad + ", element 2: it is an array",
		`{"y": [[[1]]]}`:                   bad + ", row 1, column 1: it is an array, so",
		`{"y": {"a": 1}}`:                  bad + ": it is an object",
		`{"y": [ ]}`:                       bad + ": it is empty",
		`{"y": 1, "y": 1}`:                 bad + ": it is given more than once",
		"{\"é\": NaN,\n \"é\": NaN, y: 1}": "error a: line 2, column 12: it is not valid JSON",
		`{"y": [1, 2`:                      "error a: line 1, column 11: it is not valid JSON",
		`[{"y": 1, "x": 2}, {"y": 3}]`:     "[1 3]",
		`[{"y": 1}, {"x": 3}]`:             bad + ": it is missing from record 2",
		`[{"y": 1, "y": 2}, {}]`:           bad + ": it is given more than once in record 1",
		"// note\n{\"y\": 1}":              "error a: line 1, column 1: it is not valid JSON",
		`[1, 2]`:                           "error a: it is an array, but element 1 is not",
		strings.Repeat("[", 200):           "error a: line 1, column 101: it is nested deeper",
		"[m],y\n1,2\n":                     "[2]",
	})
}

func TestOtherFormatsAreNamed(t *testing.T) {
	expectY(t, map[string]string{
		"PK\x03\x04\x00data.json":           "error a: it is a zip",
		"PK\x03\x04\x00[Content_Types].xml": "error a: it is an Excel workbook",
		"RDX3\nX\n\x00":                     "error a: it is an RData",
		"\x1f\x8b\x08\x00":                  "error a: it is compressed",
		"# data\nN <- 2\ny <-\nc(1, 2)\n":   "error a: it is an R dump",
	})
}

func TestSeveralFiles(t *testing.T) {
	const (
		houses   = "county,y\nb,1\na,2\nb,3\nb,4\n"
		counties = "county,u\nc,7\na,8\nb,9\n"
		clash    = "error county is in both a and b, with different values: rename one"
		ifGroups = "error b has "
	)
	cases := []struct{ name, first, second, want string }{
		{"v", "u\n1\n", `{"v": 6}`, "[6]"},
		{"n", "N\n1\n", `{"n": 6}`, "[6]"},
		{"n", "N\n1\n", `{"N": 6}`, "[1]"},
		{"y", houses, `{"y": [1, 2, 3, 4]}`, "[1 2 3 4]"},
		{"y", houses, "county\nz\n", "[1 2 3 4]"},
		{"county", houses, `{"county": ["a", "b"]}`, clash},
		{"county", counties, houses, "text b|a|b|b;"},
		{"county", strings.Replace(houses, "c", "C", 1), counties, "text b|a|b|b;"},
		{"u", houses, counties, "rows c|a|b; [7 8 9]"},
		{"y", houses, counties, "[1 2 3 4]"},
		{"county", "county\nb\na\n", counties, "text b|a;"},
		{"u", "county\nb\na\n", counties, "rows c|a|b; [7 8 9]"},
		{"u", "county\nb\na\nc\n", counties, "rows c|a|b; [7 8 9]"},
		{"u", counties, "county\nb\na\nc\n", "[7 8 9]"},
		{"u", "g\n2\n1\n2\n", "g,u\n2.0,5\n01,6\n", "rows 2|1; [5 6]"},
		{"county", houses, "county\nb\nc\n", ifGroups + `no row for "a", which is in row 2 of a`},
		{"county", houses, "county\nb\nb\na\n", ifGroups + `more than one row for "b"`},
		{"county", houses, "county\nb\nNA\n", "error b: row 2"},
	}
	for _, c := range cases {
		got := describe(t, c.name, c.first, c.second)
		if !strings.HasPrefix(got, c.want) {
			t.Errorf("%s in %q and %q:\n got %s\nwant %s", c.name, c.first, c.second, got, c.want)
		}
	}
}

func liveBytes() int {
	runtime.GC()
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}

func TestTextCostsMemoryOnlyWhenUsed(t *testing.T) {
	const rows = 200_000
	var text strings.Builder
	text.WriteString("id,group,y\n")
	for row := range rows {
		fmt.Fprintf(&text, "person-number-%d,north,%d\n", row, row)
	}
	paths := save(t, text.String())
	text.Reset()

	before := liveBytes()
	data, err := dataset.Read(paths...)
	if err != nil {
		t.Fatal(err)
	}
	bytesPerRow := (liveBytes() - before) / rows
	if bytesPerRow > 12 {
		t.Errorf("%d bytes are kept for each row, which has one number", bytesPerRow)
	}
	groups := data.Describe("group").Text
	if unsafe.StringData(groups[0]) != unsafe.StringData(groups[rows-1]) {
		t.Error("equal cells do not share a string")
	}
}

// FuzzRead checks that any two files give either an error or data that keep to the contract.
func FuzzRead(f *testing.F) {
	f.Add("g,y\na,1\nb,2\na,3\n", "g;u\na;1,5\nb;yes\n")
	f.Add("y\n1\n\n2\n", `{"y": [[1, NaN], [2, 3]], "t": ["a", 1, true], "n": 2}`)
	f.Add("g x\n1 a\n1 b\n2 c\n", `[{"g": 1, "u": [2]}, {"g": 2, "u": [3]}]`)
	f.Fuzz(func(t *testing.T, first, second string) {
		data, err := dataset.Read(save(t, first, second)...)
		if err != nil {
			return
		}
		isNotFinite := func(x float64) bool { return !numeric.IsFinite(x) }
		for _, name := range data.Names() {
			values, err := data.Column(name)
			about := data.Describe(name)
			length := max(len(values), len(about.Text)) / max(about.Columns, 1)
			switch {
			case (err == nil) == (len(values) == 0):
				t.Errorf("%q has values %v and error %v", name, values, err)
			case slices.ContainsFunc(values, isNotFinite), slices.Contains(about.Text, ""):
				t.Errorf("%q has a missing value: %v %q", name, values, about.Text)
			case about.Columns > 0 && len(values)%about.Columns != 0:
				t.Errorf("%q has %d values in %d columns", name, len(values), about.Columns)
			case length > 0 && about.RowLabels != nil && len(about.RowLabels) != length:
				t.Errorf("%q has %d rows, labelled %q", name, length, about.RowLabels)
			}
		}
	})
}

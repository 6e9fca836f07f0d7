package dataset_test

import (
	"strings"
	"testing"
	"unicode/utf16"

	"mixwell/internal/dataset"
)

// utf16LE encodes text as little-endian UTF-16, after a byte-order mark.
func utf16LE(text string) string {
	out := []byte{0xff, 0xfe}
	for _, unit := range utf16.Encode([]rune(text)) {
		out = append(out, byte(unit), byte(unit>>8))
	}
	return string(out)
}

func TestTablesAsPeopleSaveThem(t *testing.T) {
	// In every table, the column my_y holds the same three numbers.
	tables := map[string]string{
		"clean":                    "id,my_y\na,1.5\nb,-2\nc,1234.25\n",
		"no last line end":         "id,my_y\r\na,1.5\r\nb,-2\r\nc,1234.25",
		"old Mac":                  "id,my_y\ra,1.5\rb,-2\rc,1234.25\r",
		"byte-order mark":          "\ufeffmy_y,id\n1.5,a\n-2,b\n1234.25,c\n",
		"UTF-16 with tabs":         utf16LE("id\tmy_y\na\t1.5\nb\t-2\nc\t1234.25\n"),
		"decimal commas":           "sep=;\nid;my_y\na;1,5\nb;−2\nc;1.234,25\n",
		"one such column":          "my_y\n1,5\n-2\n1234,25\n",
		"thousands":                "id,my_y\na,1.5\nb,-2\nc,\"1,234.25\"\n",
		"aligned":                  "  id     my_y\n   a      1.5\n   b       -2\n   c  1234.25\n",
		"R's row names":            "\"my_y\" \"z\"\n\"1\" 1.5 0\n\"2\" -2 0\n\"3\" 1234.25 0\n",
		"quoted blank rows":        "\"\"\nid,my_y\n\"\"\na,1.5\n\"\"\nb,-2\nc,1234.25\n",
		"NumPy":                    "# z,my_y\n0,1.5\n0,-2e0\n0,1234.25\n",
		"words in a tabbed cell":   "my_y\tnote\n1.5\t0 1_5 0\n-2\t0 2_5 0\n1234.25\t0 3_5 0\n",
		"numbers in a tabbed cell": "my_y\tsites\n1.5\t0 1 0\n-2\t1 1 0\n1234.25\t0 0 0\n",
		"tabs and spaces":          "k my_y\tz\n1  1.5\t0\n2  -2\t0\n3  1234.25\t0\n",
		"Fortran":                  " my_y  z\n 0.15D+01 1\n -.2d1 1\n 1.23425Q+03 1\n",
		"unused holes":             "z,my_y,w\n,1.5,NA\n1,-2\nx,1234.25,3\n",

		"title and gaps": "Results for 2024,\n\nId , My Y\n,\na, 1.5\n\nb, -2\nc, 1234.25\n,\n",
		"awkward text": "id,my_y\n#ff0,1.5\n" +
			"\"two\nlines, \"\"quoted\"\"\",-2\n5\" nail,1234.25\n",
		"Markdown": "| id | my_y |\n|---|:--:|\n| a | 1.5 |\n| b | -2 |\n| c | 1234.25 |\n",
	}
	for name, text := range tables {
		got, err := readColumn(t, text, "my_y")
		if got != "[1.5 -2 1234.25]" || err != nil {
			t.Errorf("%s: %s, %v", name, got, err)
		}
	}
}

func TestErrorsSayWhatIsWrongAndWhere(t *testing.T) {
	wantByTable := map[string]string{
		"x,y\n1,2\n3,\n4,5\n":       "row 2, on line 3, column 2 (y): the cell is empty",
		"x,y\n1,\n3,4\n4,5\n":       "row 1, on line 2, column 2 (y)",
		"y\n1\n\"\"\n4\n":           "row 2, on line 3",
		"y\n\"\"\n1\n4\n":           "row 1, on line 2",
		"x,y\n1,2\n3,NA\n":          `"NA" is a missing`,
		"y,x\n#DIV/0!,2\n3,4\n5,6":  `"#DIV/0!" is a missing value`,
		"x,y\n1,2\n3,4,5\n6,7\n":    "line 3 has 3 cells",
		"x\ty\n1\t1,234\n2\t5\n":    "could mark decimals or thousands",
		"x,y\na,2\nb,3\nTotal,5\n":  "line 4 holds totals",
		"x,y\n(m),(kg)\n1,2\n3,4\n": "line 2",
		"x,y\n\"open,2\n3,4\n":      "never closed",
		"y,y\n1,2\n":                "2 columns are called y",
		"x,y\n1,2\n3,4_5\n6,7\n":    `"4_5" is not a number`,
		"x,y\n":                     "no rows",
		"1,2\n3,4\n":                "names the columns",
		"\x01\x02\x00":              "binary",
	}
	for text, want := range wantByTable {
		got, err := readColumn(t, text, "y")
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %s, %v; want %q", text, got, err, want)
		}
	}
}

func TestNamesInEitherEncoding(t *testing.T) {
	padding := "# " + strings.Repeat("x", 2000) + "\n"
	nameByTable := map[string]string{
		"\xb5,b\n1,2\n":           "µ",
		"b,Gr\xf6\xdfe\n2,1\n":    "Größe",
		padding + "b,\x80\n2,1\n": "€",
		padding + "b,θ\n2,1\n":    "θ",
		"θ,θ\u0302\n2,1\n":        "θ\u0302",
	}
	for text, name := range nameByTable {
		got, err := readColumn(t, text, name)
		if got != "[1]" || err != nil {
			t.Errorf("%s: %s, %v", name, got, err)
		}
	}
}

func TestNumbersThatCannotServeAsLabels(t *testing.T) {
	for cells, isRefused := range map[string]bool{
		"1.1 1.10":                            true,
		"12345678901234567 12345678901234568": true,
		"1E2 10E1":                            true,
		"2 2.0 3 2":                           false,
	} {
		set, err := dataset.Read(save(t, "id\n"+strings.ReplaceAll(cells, " ", "\n")+"\n")...)
		if err != nil {
			t.Fatal(err)
		}
		if err := set.Describe("id").CheckLabels(); (err != nil) != isRefused {
			t.Errorf("%s: got %v", cells, err)
		}
	}
}

func TestAPointBetweenSemicolonsMayMarkThousands(t *testing.T) {
	for text, want := range map[string]string{
		"z;y\n1;1.234\n2;987\n":      "could mark decimals or thousands",
		"z;y\n1;1.234\n2;2.500\n":    "could mark decimals or thousands",
		"z;y\n1;1.234\n2;0.500\n":    "[1.234 0.5]",
		"z;y\n1;1.234\n2,5;987\n":    "[1234 987]",
		"z;y\n1.234;12\n2.500;987\n": "[12 987]",
		"z,y\n1,1.234\n2,987\n":      "[1.234 987]",
	} {
		got, err := readColumn(t, text, "y")
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

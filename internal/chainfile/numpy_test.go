package chainfile_test

import (
	"archive/zip"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"mixwell/internal/chainfile"
	"mixwell/internal/chainfile/format"
	"mixwell/internal/chainfile/hdf5"
	"mixwell/internal/draws"
	"mixwell/internal/fault"
)

// The files in testdata/numpy were written by make.py, which is beside them.
func TestFilesThatNumPyWrote(t *testing.T) {
	const cube = "V1[[0.5 2.5 4.5] [6.5 8.5 10.5]]; V2[[1.5 3.5 5.5] [7.5 9.5 11.5]]"
	wantByFile := map[string]string{
		"cube.npy":        cube,
		"draws-first.npy": cube,
		"fortran.npy":     cube,
		"version2.npy":    cube,
		"fields.npy":      "Ω_{m}[[0.5 1.5]]; it's[1][[-1 -3]]; it's[2][[2 4]]",
		"latin1.npy":      "é[[0.5 1.5]]",
		"matrices.npz": "b[1,1][[0 4 8] [12 16 20]]; b[1,2][[1 5 9] [13 17 21]]; " +
			"b[2,1][[2 6 10] [14 18 22]]; b[2,2][[3 7 11] [15 19 23]]",
		"types.npz": "half[[5.960464477539063e-08 -65504 +Inf NaN]]; single[[0.25 -2 3 1]]; " +
			"i1[[-128 5 0 1]]; i2[[-300 5 0 1]]; i4[[-70000 5 0 1]]; i8[[-5e+09 5 0 1]]; " +
			"u1[[255 5 0 1]]; u2[[65535 5 0 1]]; u4[[4e+09 5 0 1]]; u8[[1e+19 5 0 1]]; " +
			"flag[[1 0 0 1]]",
	}
	for name, want := range wantByFile {
		path := "testdata/numpy/" + name
		content := readTestdata(t, "numpy/"+name)
		expect := func(set *chainfile.FileSet, err error) {
			t.Helper()
			if err != nil {
				t.Fatal(err)
			}
			if got := drawsOf(set); got != want {
				t.Errorf("%s: got %s, want %s", name, got, want)
			}
		}
		expect(loadFiles(chainfile.Options{}, path))
		expect(loadText(content, chainfile.Options{}))
		expect(loadText(gzipText(content), chainfile.Options{}))
	}
}

func TestAnArrayOfManyBlocksIsReadInEveryOrder(t *testing.T) {
	const chains, length, variables = 3, 30_000, 2
	value := func(chain, draw, v int) float64 { return 0.5 + float64(100*draw+10*chain+v) }
	chainsFirst := make([]float64, chains*length*variables)
	drawsFirst := slices.Clone(chainsFirst)
	for chain := range chains {
		for draw := range length {
			for v := range variables {
				chainsFirst[(chain*length+draw)*variables+v] = value(chain, draw, v)
				drawsFirst[(draw*chains+chain)*variables+v] = value(chain, draw, v)
			}
		}
	}
	fortran := make([]float64, 0, len(chainsFirst))
	for v := range variables {
		for i := v; i < len(drawsFirst); i += variables {
			fortran = append(fortran, drawsFirst[i])
		}
	}
	// The space keeps the header's length.
	inFortranOrder := strings.NewReplacer("False", "True", "), }", "),  }")
	files := []string{
		floatArray(chainsFirst, chains, length, variables),
		floatArray(drawsFirst, length, chains, variables),
		inFortranOrder.Replace(floatArray(fortran, chains, length, variables)),
	}
	for i, file := range files {
		set, err := loadText(file, chainfile.Options{Variables: []string{"V2"}})
		if err != nil {
			t.Fatal(err)
		}
		if set.Record.Draws() != chains*length {
			t.Fatalf("file %d: %s", i, shapeOf(set))
		}
		for chain, values := range set.Record.Select(draws.AfterWarmup).Values(0, nil) {
			for draw, x := range values {
				if x != value(chain, draw, 1) {
					t.Fatalf("file %d: chain %d, draw %d is %v", i, chain, draw, x)
				}
			}
		}
	}
}

// fileCase is a file, and a part of its shapeOrError.
type fileCase struct {
	file    string
	options chainfile.Options
	want    string
}

func checkFileCases(t *testing.T, cases []fileCase) {
	t.Helper()
	for i, c := range cases {
		if got := shapeOrError(c.file, c.options); !strings.Contains(got, c.want) {
			t.Errorf("case %d: got %s, want %s", i, got, c.want)
		}
	}
}

func withWalkers(n int) chainfile.Options {
	return chainfile.Options{ChainOptions: format.ChainOptions{Walkers: n}}
}

func withNames(names ...string) chainfile.Options { return chainfile.Options{Names: names} }

var asOneChain = chainfile.Options{
	ChainOptions: format.ChainOptions{ChainColumn: format.NoChainColumn},
}

func TestTheAxesOfAnArray(t *testing.T) {
	sameSeed := slices.Repeat(normals(1, 200), 8)
	unfilled := slices.Concat(normals(1, 30), make([]float64, 70))
	oftenZero := slices.Concat(normals(1, 30), []float64{0, 1.5, 0, 0})
	checkFileCases(t, []fileCase{
		{file: noise(50), want: "NumPy 1x50 [V1] Axes: draws."},
		{file: noise(50, 2), want: "1x50 [V1 V2] Axes: draws × 2 columns."},
		{file: noise(4, 50, 2), want: "4x50 [V1 V2] Axes: 4 chains × draws × 2 columns."},
		{file: noise(50, 4, 2), want: "4x50 [V1 V2] Axes: draws × 4 chains × 2 columns."},
		{file: noise(20, 40, 2), want: "20x40"},
		{file: noise(20, 40, 2), options: withWalkers(40), want: "40x20"},
		{file: noise(20, 40, 2), options: withWalkers(7), want: "neither of the first two axes"},
		{file: floatArray(walk(20, 40, 2), 20, 40, 2), want: "40x20"},
		{file: floatArray(walk(30, 30, 2), 30, 30, 2), want: "Axes: draws × 30 chains"},
		{file: floatArray(sameSeed, 8, 200, 1), want: "8x200"},
		{file: floatArray(walk(300, 8, 2), 2400, 2), want: "8x300 [V1 V2]"},
		{file: noise(60, 2), options: withWalkers(3), want: "3x20"},
		{file: noise(4, 50), want: "if each row is a chain, add --walkers 4"},
		{file: noise(4, 50), options: withWalkers(4), want: "4x50 [V1]"},
		{file: noise(4, 50), options: asOneChain, want: "1x4 [V1 V2"},
		{file: noise(3, 4, 200), want: "its draws last"},
		{file: noise(2, 4, 50, 2), want: "has 4 axes"},
		{file: noise(), want: "only single numbers"},
		{file: floatArray(unfilled, 100), want: "1x30 [V1] Axes: draws. The draws at the end"},
		{file: floatArray(oftenZero, 34), want: "1x34"},
		{file: floatArray([]float64{1, 1, 0, 0}, 4), want: "1x4"},
	})
}

func TestWhatPeopleSaveInAnNpz(t *testing.T) {
	pickled := npyFile(npyHeader("'|O'"), "\x80\x04N.")
	vectors := npz("a", noise(200, 2), "b", noise(200, 2))
	rivals := npz("x", noise(300), "samples", noise(400, 2))
	checkFileCases(t, []fileCase{
		// emcee
		{file: npz("samples", noise(90, 6, 2)), want: "6x90 [samples[1] samples[2]]"},
		{
			file: npz("arr_0", noise(90, 6, 2), "arr_1", noise(90, 6)),
			want: "6x90 [arr_0[1] arr_0[2] arr_1]",
		},
		{
			file: npz("chain", noise(90, 6, 1), "flat", noise(540, 1),
				"x", noise(90), "o", pickled),
			want: "6x90 [chain[1]] Axes: draws × 6 chains. " +
				"Skipped, as of another shape: flat and x. Skipped, as pickled: o.",
		},
		{file: npz("chain", noise(90, 2)), want: "1x90 [chain[1] chain[2]]"},
		{file: npz("pos", noise(90, 6, 2)), want: "not the chains, add --chain-column none"},
		{file: npz("pos", noise(90, 6, 2)), options: asOneChain, want: "1x90 [pos[1,1]"},
		// NumPyro
		{file: npz("a", noise(90), "b", noise(90)), want: "1x90 [a b] Axes: draws. If several"},
		{file: npz("a", noise(90), "w", noise(90, 2, 1)), want: "1x90 [a w[1,1] w[2,1]]"},
		{file: npz("a", noise(70), "y", noise(70, 80)), want: "1x70 [a y[1]"},
		{
			file: npz("a", noise(4, 90), "b", noise(4, 90, 2), "step", noise(4)),
			want: "4x90 [a b[1] b[2]]",
		},
		{
			file: npz("a", noise(4, 90), "b", noise(4, 90), "prior", noise(1, 200)),
			want: "4x90 [a b]",
		},
		// Shapes that can be read in two ways
		{file: vectors, want: "a and b have the shape (200, 2)"},
		{file: vectors, options: withWalkers(2), want: "2x200 [a b]"},
		{file: vectors, options: asOneChain, want: "1x200 [a[1] a[2] b[1] b[2]]"},
		{file: rivals, want: "either samples (400, 2) or x (300,)"},
		{file: rivals, options: chainfile.Options{Variables: []string{"x"}}, want: "1x300 [x]"},
		{file: npz("data", noise(3, 200), "mu", noise(400)), want: "could be the draws"},
		{file: npz("mu", noise(400), "logwt", noise(400)), want: "its draws are weighted"},
	})
}

func TestChainsAreWalkersOnlyIfTheFileSaysSo(t *testing.T) {
	for name, want := range map[string]bool{"nwalkers": true, "nchains": false, "n": false} {
		file := npz("theta", noise(90, 6, 2), name, floatArray([]float64{6}))
		set, err := loadText(file, chainfile.Options{})
		if err != nil || set.Record.Walkers != want {
			t.Errorf("with %s, walkers should be %v (error: %v)", name, want, err)
		}
	}
}

func TestAnNpzHasSamplerStatistics(t *testing.T) {
	flags := make([]float64, 2*50)
	flags[50+7] = 1
	energies := normals(1, 2*50)
	file := npz(
		"mu", noise(2, 50),
		"diverging", floatArray(flags, 2, 50),
		"energy", floatArray(energies, 2, 50),
		"tree_depth", floatArray(slices.Repeat([]float64{3}, 2*50), 2, 50))
	set, err := loadText(file, chainfile.Options{})
	if err != nil {
		t.Fatal(err)
	}
	move, _ := set.Record.Chains[1].Move(7)
	if !slices.Equal(set.Record.Names, []string{"mu"}) {
		t.Errorf("the variables are %v", set.Record.Names)
	}
	if !move.Divergent || move.Energy != energies[50+7] {
		t.Errorf("the divergent draw has %+v", move)
	}
}

func TestNames(t *testing.T) {
	ab := withNames("a", "b")
	emcee := npz("lp", noise(90, 6), "chain", noise(90, 6, 2))
	checkFileCases(t, []fileCase{
		{file: noise(4, 50, 2), options: ab, want: "4x50 [a b]"},
		{file: noise(4, 50, 3), options: ab, want: "gives 2 names, but standard input has 3 col"},
		{file: emcee, options: ab, want: "[lp a b]"},
		{file: emcee, options: withNames("a"), want: "has 2 columns in chain"},
		{file: npz("arr_0", noise(50), "arr_1", noise(50)), options: ab, want: "[a b]"},
		{file: npz("x", noise(50), "y", noise(50)), options: ab, want: "names of its own"},
		{file: readTestdata(t, "numpy/fields.npy"), options: ab, want: "names of its own"},
		{file: "1.5 2.5\n0.5 3.5\n", options: ab, want: "table 1x2 [a b]"},
		{file: "1.5\n0.5\n", options: ab, want: "has 1 column"},
		{file: "x,y\n1.5,2.5\n", options: ab, want: "names of its own"},
		{file: readTestdata(t, "stan.csv"), options: ab, want: "names of its own"},
	})
	for list, want := range map[string]string{
		"a, b[1,2]": `["a" "b[1,2]"] <nil>`,
		"a,,b":      "[] a name is empty",
		"a,b,a":     "[] a is given twice",
	} {
		names, err := format.ParseNames(list)
		if got := fmt.Sprintf("%q %v", names, err); got != want {
			t.Errorf("%s: got %s, want %s", list, got, want)
		}
	}
}

func TestBadArraysAreRefused(t *testing.T) {
	array, archive := noise(50, 2), npz("x", noise(50, 2))
	zeros := npyFile(npyHeader("'|u1'", 33e6), strings.Repeat("\x00", 33e6))
	corrupt := strings.Replace(archive, array[200:208], "12345678", 1)
	noLastComma := "{'descr': '<f8', 'fortran_order': False, 'shape': (50, 2)}"
	_, items, _ := strings.Cut(array, "\n")
	checkFileCases(t, []fileCase{
		{file: npyFile(noLastComma, items), want: "1x50 [V1 V2]"}, // other writers do this
		{file: array[:len(array)-1], want: "cut short: its shape (50, 2) needs 1 B more"},
		{file: array[:30], want: "cut short, in its header"},
		{file: archive[:len(archive)-1], want: "cut short or damaged"},
		{file: gzipText(array)[:300], want: "cut short"},
		{file: corrupt, want: "checksum"},
		{file: array + array, want: "several arrays"},
		{file: noise(0, 2), want: "no draws"},
		{file: npyFile(npyHeader("'<f8'", 1<<40, 1<<40), ""), want: "the limit of 1.0 TB"},
		{file: npyFile(npyHeader("'<f8'", 1e10), ""), want: "needs 80 GB more"},
		{file: npyFile(npyHeader("'<f8'", -1), ""), want: "not as NumPy writes"},
		{file: npyFile("{'shape': (), 'fortran_order': 1, 'descr': ()}", ""), want: "not as NumPy"},
		{file: "\x93NUMPY\x02\x00\xff\xff\xff\xff", want: "the limit of 1 MB"},
		{file: "\x93NUMPY\x04\x00", want: "version 4"},
		{file: npyFile(npyHeader("'|O'", 3), ""), want: "pickled"},
		{file: npz("x", npyFile(npyHeader("'|O'"), "")), want: "array x: it holds pickled"},
		{file: npyFile(npyHeader("'<c16'", 3), ""), want: "'<c16' is not read"},
		{file: npyFile(npyHeader("[('a', [('b', '<f8')])]", 3), ""), want: "nested"},
		{file: npyFile(npyHeader("[('a', '<f8', (99999, 99999))]", 3), ""), want: "huge"},
		{file: npyFile(npyHeader("'|u1'", 1025, 1025, 1), zeros[:11e5]), want: "1,025 chains"},
		{file: members{"x", zeros}.zipped(zip.Deflate), want: "limit of 100 times its size"},
		{file: gzipText(zeros), want: "limit of 100 times its size"},
		{file: npz("x", noise(slices.Repeat([]int{1}, 33)...)), want: "33 axes, more than"},
		{file: npz(), want: "no NumPy arrays"},
	})
}

func TestHDF5IsAnsweredWithPython(t *testing.T) {
	const signature = "\x89HDF\r\n\x1a\n"
	wantByContent := map[string]string{
		signature + "\x00mcmc\x00nwalkers has_blobs": `HDFBackend("it's\u00a0.h5", name="mcmc"`,
		signature + "\x00run2\x00nwalkers has_blobs": `name=list(h5py.File("it's\u00a0.h5"))[0]`,
		signature + "_NCProperties posterior":        `az.from_netcdf("it's\u00a0.h5")`,
		signature + "_NCProperties":                  "xr.open_dataset",
		"CDF\x01":                                    "xr.open_dataset",
		strings.Repeat(" ", 2048) + signature:        `np.savez("it's\u00a0.h5.npz"`,
	}
	// The name of the group lies across the end of the first megabyte.
	padding := strings.Repeat(" ", 1<<20-len(signature+"_Netcdf4")-4)
	wantByContent[signature+"_Netcdf4"+padding+"posterior"] = "az.from_netcdf"

	const name = "it's\u00a0.h5"
	for content, want := range wantByContent {
		enterFolderWith(t, map[string]string{name: content})
		_, err := loadFiles(chainfile.Options{}, name)
		refusal, isRefusal := errors.AsType[*hdf5.Refusal](err)
		if !isRefusal {
			t.Fatalf("%.40q: %v", content, err)
		}
		if !strings.Contains(refusal.Python, want) {
			t.Errorf("got %s, want %s", refusal.Python, want)
		}
	}
	checkFileCases(t, []fileCase{{file: signature, want: "save it, uncompressed, as draws.h5"}})
}

// FuzzNumPy builds its files from their parts, since a change to a zip file's bytes would seldom
// get past the checksum.
func FuzzNumPy(f *testing.F) {
	f.Add(npyHeader("'<f4'", 2, 12, 2), npyHeader("'|b1'", 2, 12), uint8(0))
	f.Add(npyHeader("[('a', '>i2', (2,)), ('t', '<U2')]", 12), npyHeader("'<f2'"), uint8(2))
	f.Add(npyHeader("'<i8'", 30, 2), npyHeader("'<f8'", 30), uint8(1))
	f.Add(members{"x", noise(3, 2)}.zipped(zip.Deflate), "", uint8(0))
	items := noise(500)
	f.Fuzz(func(t *testing.T, first, second string, walkers uint8) {
		array := npyFile(first, items[1:])
		other := npyFile(second, items[1:])
		for _, file := range []string{array, npz("x", array, "nwalkers", other), first} {
			set, err := loadText(file, withWalkers(int(walkers)))
			if _, panicked := errors.AsType[*fault.Panic](err); panicked {
				t.Fatal(err)
			}
			if err == nil && strings.Contains(shapeOf(set), "\x1b") {
				t.Fatalf("there is an escape in %q", shapeOf(set))
			}
		}
	})
}

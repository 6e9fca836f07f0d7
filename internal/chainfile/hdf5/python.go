package hdf5

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// kind is the files of one program, and the way to convert them.
type kind struct {
	description string
	extension   string // the usual one
	python      string // a format, whose arguments are the file and the .npz as Python strings
}

var (
	arviz = kind{
		description: "ArviZ's NetCDF file",
		extension:   ".nc",
		// The statistics get Stan's names, so that none is confused with a variable.
		python: `import arviz as az, numpy as np; d = az.from_netcdf(%[1]s); ` +
			`stats = dict(diverging="divergent__", energy="energy__", tree_depth="treedepth__", ` +
			`n_steps="n_leapfrog__", step_size="stepsize__", acceptance_rate="accept_stat__"); ` +
			`np.savez(%[2]s, nchains=d.posterior.sizes["chain"], **d.posterior.data_vars, ` +
			`**{stats[k]: v for k, v in d.get("sample_stats", {}).items() if k in stats})`,
	}
	otherNetCDF = kind{
		description: "a NetCDF file",
		extension:   ".nc",
		python: `import numpy as np, xarray as xr; ` +
			`np.savez(%[2]s, **xr.open_dataset(%[1]s).data_vars)`,
	}
	otherHDF5 = kind{
		description: "an HDF5 file",
		extension:   ".h5",
		python: `import h5py, numpy as np; f = h5py.File(%[1]s); names = []; ` +
			`f.visit(names.append); ` +
			`np.savez(%[2]s, **{n: f[n][()] for n in names if isinstance(f[n], h5py.Dataset)})`,
	}
)

// emcee is the kind of emcee's backend. The Python for the name of its group may need modules.
func emcee(modules, group string) kind {
	return kind{
		description: "emcee's HDF5 backend",
		extension:   ".h5",
		python: `import ` + modules + `, numpy as np; ` +
			`b = emcee.backends.HDFBackend(%[1]s, name=` + group + `, read_only=True); ` +
			`np.savez(%[2]s, theta=b.get_chain(), log_prob=b.get_log_prob(), nwalkers=b.shape[0])`,
	}
}

// kindOf tells what wrote a file from the names of its groups and attributes, which are never
// compressed.
func kindOf(file io.Reader) (kind, error) {
	start, err := readChunk(file)
	if err != nil {
		return kind{}, err
	}
	has := func(name string) bool { return bytes.Contains(start, []byte(name)) }
	isEmcee := has("nwalkers") && has("has_blobs")
	switch {
	case isClassicNetCDF(start): // it cannot hold groups, as ArviZ's files do
		return otherNetCDF, nil
	case has("_NCProperties") || has("_Netcdf4"):
		// If there are many groups, their names may be anywhere in the file.
		found, err := contains(io.MultiReader(bytes.NewReader(start), file), "posterior")
		if found {
			return arviz, nil
		}
		return otherNetCDF, err
	case isEmcee && has("\x00mcmc\x00"):
		return emcee("emcee", `"mcmc"`), nil
	case isEmcee:
		return emcee("emcee, h5py", "list(h5py.File(%[1]s))[0]"), nil
	default:
		return otherHDF5, nil
	}
}

func readChunk(file io.Reader) ([]byte, error) {
	const chunkBytes = 1 << 20
	return io.ReadAll(io.LimitReader(file, chunkBytes))
}

// contains reads until it finds a word.
func contains(file io.Reader, word string) (bool, error) {
	var window []byte
	for !bytes.Contains(window, []byte(word)) {
		chunk, err := readChunk(file)
		if err != nil || len(chunk) == 0 {
			return false, err
		}
		overlap := window[max(len(window)-len(word), 0):] // the word may lie across two chunks
		window = slices.Concat(overlap, chunk)
	}
	return true, nil
}

// pythonString writes a path as a Python literal with no unprintable character in it.
func pythonString(path string) string {
	var literal strings.Builder
	for path != "" {
		r, size := utf8.DecodeRuneInString(path)
		if r == utf8.RuneError && size == 1 {
			// This is how Python spells a byte of a file's name that is not UTF-8.
			fmt.Fprintf(&literal, `\udc%02x`, path[0])
		} else {
			quoted := strconv.Quote(string(r)) // Python has all of Go's escapes
			literal.WriteString(quoted[1 : len(quoted)-1])
		}
		path = path[size:]
	}
	return `"` + literal.String() + `"`
}

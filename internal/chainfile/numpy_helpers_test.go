package chainfile_test

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"fmt"
	"io"
	"math/rand/v2"
	"strings"
)

// npyFile makes an .npy file in version 1 of the format, from its header and its items.
func npyFile(dictionary, items string) string {
	length := binary.LittleEndian.AppendUint16(nil, uint16(len(dictionary)+1))
	return "\x93NUMPY\x01\x00" + string(length) + dictionary + "\n" + items
}

func npyHeader(descr string, shape ...int) string {
	lengths := ""
	for _, length := range shape {
		lengths += fmt.Sprintf("%d, ", length)
	}
	return fmt.Sprintf("{'descr': %s, 'fortran_order': False, 'shape': (%s), }", descr, lengths)
}

// floatArray makes an .npy file of values in C order.
func floatArray(values []float64, shape ...int) string {
	items, _ := binary.Append(nil, binary.LittleEndian, values) // floats are always accepted
	return npyFile(npyHeader("'<f8'", shape...), string(items))
}

// normals returns independent draws. With one seed, a longer series begins with a shorter one.
func normals(seed uint64, n int) []float64 {
	random := rand.New(rand.NewPCG(seed, 0))
	values := make([]float64, n)
	for i := range values {
		values[i] = random.NormFloat64()
	}
	return values
}

// noise makes an array of independent draws.
func noise(shape ...int) string {
	count := 1
	for _, length := range shape {
		count *= length
	}
	return floatArray(normals(uint64(count), count), shape...)
}

// walk returns the values of slowly moving walkers, in emcee's order: draw, walker, variable.
func walk(draws, walkers, variables int) []float64 {
	values := normals(1, draws*walkers*variables)
	drawSize := walkers * variables
	for i := drawSize; i < len(values); i++ {
		values[i] = 0.95*values[i-drawSize] + 0.3*values[i]
	}
	return values
}

// members are the .npy files of an .npz, each after its name.
type members []string

// zipped makes an .npz file. The writes cannot fail, since they are to memory.
func (m members) zipped(method uint16) string {
	var file bytes.Buffer
	archive := zip.NewWriter(&file)
	for i := 0; i < len(m); i += 2 {
		member, _ := archive.CreateHeader(&zip.FileHeader{Name: m[i] + ".npy", Method: method})
		_, _ = io.WriteString(member, m[i+1])
	}
	_ = archive.Close()
	return file.String()
}

func npz(namesAndArrays ...string) string { return members(namesAndArrays).zipped(zip.Store) }

func gzipText(text string) string {
	var file strings.Builder
	writer, _ := gzip.NewWriterLevel(&file, gzip.BestSpeed) // the level is valid
	_, _ = io.WriteString(writer, text)
	_ = writer.Close()
	return file.String()
}

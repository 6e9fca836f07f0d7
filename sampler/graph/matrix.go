package graph

import (
	"math"

	"gonum.org/v1/gonum/blas"
	"gonum.org/v1/gonum/blas/gonum"
	"gonum.org/v1/gonum/floats"

	"mixwell/internal/numeric"
)

// matrixProduct multiplies a matrix by a vector.
type matrixProduct struct{}

// MatrixProduct returns the product of a matrix and a vector with an element for each column.
func (b *Builder) MatrixProduct(matrix, vector *Node) *Node {
	span := intervalProduct(matrix.span, spanOfSums(vector))
	return b.operate(matrixProduct{}, VectorOf(matrix.Rows), span, gentle, matrix, vector)
}

// constantMatrix returns the matrix of a product, if that is constant, and otherwise nil.
func (n *Node) constantMatrix() *Node {
	if n.op != operation(matrixProduct{}) || !n.args[0].IsConstant() {
		return nil
	}
	return n.args[0]
}

// column returns column j of a constant matrix.
func (n *Node) column(j int) []float64 { return n.values[j*n.Rows:][:n.Rows] }

func (matrixProduct) reads(n *Node, i int, visit func(arg, from, to int)) {
	matrix := n.args[0]
	for element := i; element < matrix.Size(); element += matrix.Rows {
		visit(0, element, element+1)
	}
	visit(1, 0, matrix.Columns)
}

func (matrixProduct) cost(n *Node) int { return n.args[0].Size() }

func (matrixProduct) bound(s *intervalStep) {
	rows := len(s.out)
	for i := range s.out {
		sum := pointInterval(0)
		for j, coefficient := range s.args[1] {
			sum = intervalSum(sum, intervalProduct(s.args[0][j*rows+i], coefficient))
		}
		s.out[i] = sum
	}
}

func (matrixProduct) newStep(memory binding) step {
	s := matrixProductStep{out: memory.out, matrix: memory.args[0], vector: memory.args[1]}
	if s.matrix.constant && column(s.matrix.values).isFinite() {
		return &dataProductStep{matrixProductStep: s, slopes: paddedBuffer(len(s.vector.values))}
	}
	return &s
}

// dataProductStep is a quicker step, for a matrix of data. BLAS does not take zero times infinity
// to be zero, so the slower step takes over if anything is not finite.
type dataProductStep struct {
	matrixProductStep
	slopes []float64 // scratch
}

// multiply sets y to the product of the matrix and x. BLAS stores a matrix row by row, so what it
// sees is the transpose.
func (s *dataProductStep) multiply(transpose blas.Transpose, x, y []float64) {
	rows, columns := len(s.out.values), len(s.vector.values)
	gonum.Implementation{}.Dgemv(transpose, columns, rows, 1, s.matrix.values, rows, x, 1, 0, y, 1)
}

func (s *dataProductStep) forward(differentiate bool) {
	if numeric.IsFinite(floats.Sum(s.vector.values)) {
		s.multiply(blas.Trans, s.vector.values, s.out.values)
	} else {
		s.matrixProductStep.forward(differentiate)
	}
}

func (s *dataProductStep) backward() {
	s.multiply(blas.NoTrans, s.out.adjoints, s.slopes)
	if math.IsNaN(floats.Sum(s.slopes)) {
		s.matrixProductStep.backward()
	} else {
		floats.Add(s.vector.adjoints, s.slopes)
	}
}

// matrixProductStep works a column at a time, since a design matrix has few and they are long.
type matrixProductStep struct{ out, matrix, vector slot }

func (s *matrixProductStep) column(values []float64, j int) []float64 {
	rows := len(s.out.values)
	return values[j*rows:][:rows]
}

func (s *matrixProductStep) forward(bool) {
	clear(s.out.values)
	for j, coefficient := range s.vector.values {
		addScaled(s.out.values, coefficient, s.column(s.matrix.values, j))
	}
}

func (s *matrixProductStep) backward() {
	for j, coefficient := range s.vector.values {
		if s.vector.adjoints != nil {
			s.vector.adjoints[j] += dot(s.column(s.matrix.values, j), s.out.adjoints)
		}
		if s.matrix.adjoints != nil {
			addScaled(s.column(s.matrix.adjoints, j), coefficient, s.out.adjoints)
		}
	}
}

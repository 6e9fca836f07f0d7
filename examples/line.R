# The line of line.py. Each answer has the gradient too, so the default sampler is NUTS.
#   mixwell --exec 'Rscript examples/line.R' --start slope=1,intercept=0
x <- 1:5
y <- c(2.1, 3.2, 3.6, 5.1, 5.4)

input <- file("stdin", "r")
while (length(point <- scan(input, nlines = 1, quiet = TRUE)) > 0) {
  z <- (y - point[1] * x - point[2]) / 0.5
  gradient <- c(sum(z * x), sum(z)) / 0.5
  cat(sprintf("%.17g", c(-0.5 * sum(z^2), gradient)), "\n")
  flush(stdout())
}

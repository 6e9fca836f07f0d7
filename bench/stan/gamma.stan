parameters {
  real<lower=0> x;
}
model {
  x ~ gamma(2, 0.5);
}

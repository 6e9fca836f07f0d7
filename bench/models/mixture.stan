data {
  int N;
  vector[N] y;
}
parameters {
  ordered[2] mu;
  vector<lower=0>[2] sigma;
  real<lower=0, upper=1> w;
}
model {
  mu ~ normal(0, 2);
  sigma ~ normal(0, 2);
  w ~ beta(5, 5);
  // The log weights and the scales are worked out once, not for each row.
  real first = log(w) - log(sigma[1]);
  real second = log1m(w) - log(sigma[2]);
  vector[N] a = first - 0.5 * square((y - mu[1]) / sigma[1]);
  vector[N] b = second - 0.5 * square((y - mu[2]) / sigma[2]);
  target += sum(a) + sum(log1p_exp(b - a));
}

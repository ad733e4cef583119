// What the gamma functions of special.h share between dtypes and instruction sets.
#pragma once

#define EULER_GAMMA 0.57721566490153286061
#define LOG_ROOT_TWO_PI 0.91893853320467274178

// Beyond this, the terms of Stirling's series that even_bernoulli gives are enough.
enum { STIRLING_START = 10 };
// B(2), B(4), ...
static const double even_bernoulli[] = {1.0 / 6,  -1.0 / 30,     1.0 / 42, -1.0 / 30,
                                        5.0 / 66, -691.0 / 2730, 7.0 / 6,  -3617.0 / 510};
// zeta(2) - 1, zeta(3) - 1, ...
static const double zeta_excesses[] = {
    0.6449340668482264,    0.2020569031595943,     0.08232323371113819,   0.03692775514336993,   0.01734306198444914,
    0.008349277381922827,  0.00407735619794434,    0.0020083928260822143, 0.0009945751278180853, 0.0004941886041194645,
    0.0002460865533080483, 0.00012271334757848915, 6.124813505870483e-05, 3.058823630702049e-05, 1.528225940865187e-05,
    7.637197637899763e-06, 3.81729326499984e-06,   1.908212716553939e-06, 9.539620338727962e-07, 4.769329867878064e-07,
    2.38450502727733e-07,  1.1921992596531106e-07, 5.960818905125948e-08, 2.980350351465228e-08, 1.4901554828365043e-08,
    7.45071178983543e-09,  3.725334024788457e-09,  1.862659723513049e-09};

// That derivative of the digamma function. NaN unless the order is a whole number.
double polygamma(double order, double x);

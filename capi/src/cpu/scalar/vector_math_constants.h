// The constants of vector_math.h. Each list of terms is a minimax fit, lowest power first:
//
//   exp:  e^r = 1 + r + r^2 P(r)                   |r| <= ln(2) / 2
//   log:  2 atanh(s) = 2 s + s^3 P(s^2)            |s| <= 3 - 2 sqrt(2)
//   atanh: the same from its third term on, as Taylor's series and no fit
//   sin, tan, atan, asin:  x + x^3 P(x^2)          |x| <= pi / 2, pi / 4, 1, 1 / 2
//   erf:  x + x P(x^2)                             |x| <= 1
//   erfc: ln(1 - erf(x)) = P(x - 1)                1 <= x <= erf_end, from where erf rounds to 1
//   tail: Q(x) e^(x^2 / 2) (x + c) = P((x - c) / (x + c)), for the normal distribution's tail Q and c =
//   tail_centre
#pragma once

// Pi as a sum whose products with a small multiple of one half are exact: by fusing, or by having few bits.
#if HAS_FUSED_MULADD
static const float pi_parts_f32[] = {0x1.921fb6p+1f, -0x1.777a5cp-24f, -0x1.ee59dap-49f};
static const double pi_parts_f64[] = {0x1.921fb54442d18p+1, 0x1.1a62633145c07p-53, -0x1.f1976b7ed8fbcp-109};
static const float angle_limit_f32 = 0x1p17f, tangent_limit_f32 = 0x1p16f;
#else
static const float pi_parts_f32[] = {0x1.92p+1f, 0x1.fb4p-11f, 0x1.444p-23f, 0x1.68c234p-38f};
static const double pi_parts_f64[] = {0x1.921fb544p+1, 0x1.0b4611a6p-33, 0x1.3198a2ep-68, 0x1.b839a252049c1p-103};
static const float angle_limit_f32 = 0x1p13f, tangent_limit_f32 = 0x1p8f;
#endif
static const double angle_limit_f64 = 0x1p21, tangent_limit_f64 = 0x1p21;
// The cosine of a smaller angle rounds to 1.
static const float peak_width_f32 = 0x1p-12f;
static const double peak_width_f64 = 0x1.6a09e667f3bcdp-27;

static const double MATH_PI = 3.14159265358979323846, MATH_LN_2 = 0.69314718055994530942;
static const double MATH_SQRT_2 = 1.41421356237309504880;

static const float ln2_high_f32 = 0x1.62e4p-1f, ln2_low_f32 = 0x1.7f7d1cp-20f;
// Beyond these, e^x is zero and infinite.
static const float exp_lowest_f32 = -104, exp_highest_f32 = 89;
static const float tail_centre_f32 = 3, tail_end_f32 = 15;
static const float exp_terms_f32[] = {0.49999997f, 0.16666546f, 0.04166719f, 0.008366299f, 0.0013882662f};
static const float log_terms_f32[] = {0.66666776f, 0.3997754f, 0.2987185f};
static const float atanh_terms_f32[] = {2.f / 5, 2.f / 7, 2.f / 9, 2.f / 11};
static const float sin_terms_f32[] = {-0.16666658f, 0.00833302f, -0.00019806075f, 2.5977479e-06f};
static const float tan_terms_f32[] = {0.3333336f,    0.13332237f,     0.05410826f,  0.021033157f,
                                      0.0114786215f, -0.00072065985f, 0.0047730897f};
static const float atan_terms_f32[] = {-0.33333153f, 0.19993773f,  -0.14211059f,  0.106660195f,
                                       -0.07552247f, 0.043212246f, -0.016368166f, 0.002920752f};
static const float asin_terms_f32[] = {0.16666754f, 0.074952416f, 0.045477085f, 0.024147665f, 0.04221845f};
static const float erf_terms_f32[] = {0.12837917f,   -0.37612626f,   0.112835854f, -0.026853811f,
                                      0.0051883273f, -0.0008010192f, 7.853858e-05f};
static const float erf_end_f32 = 4;
static const float erfc_terms_f32[] = {-1.8496056f,  -2.6389668f,    -0.8431183f,   -0.04150088f,
                                       0.009891224f, -0.0018264133f, 0.00018564156f};
static const float tail_terms_f32[] = {0.7290837f,    -0.5093322f,   0.23001763f,    -0.04725802f,   -0.0104615195f,
                                       0.0069368556f, 0.0010135116f, -0.0009472225f, -0.0001993929f, 5.451211e-05f};

static const double ln2_high_f64 = 0x1.62e42fefa4p-1, ln2_low_f64 = -0x1.8432a1b0e2634p-43;
static const double exp_lowest_f64 = -746, exp_highest_f64 = 710;
static const double tail_centre_f64 = 4, tail_end_f64 = 39;
// The first two terms are moved off the fit, by a tenth of an ULP of the result, so that e^1 is the float nearest e.
static const double exp_terms_f64[] = {0.49999999999999983,    0.16666666666666638,    0.04166666666666652,
                                       0.008333333333322238,   0.0013888888888959235,  0.00019841269884723396,
                                       2.4801587175587637e-05, 2.7557245518541166e-06, 2.75574017611331e-07,
                                       2.5108609769253265e-08, 2.0875234698177777e-09};
static const double log_terms_f64[] = {0.6666666666666734,  0.3999999999941436,  0.2857142874246615,
                                       0.22222198564457074, 0.18183564812384373, 0.15314037315713122,
                                       0.14796089765327677};
static const double atanh_terms_f64[] = {2. / 5,  2. / 7,  2. / 9,  2. / 11, 2. / 13, 2. / 15,
                                         2. / 17, 2. / 19, 2. / 21, 2. / 23, 2. / 25};
static const double sin_terms_f64[] = {-0.16666666666666666,   0.008333333333333193,   -0.0001984126984120883,
                                       2.755731921106895e-06,  -2.505210686638386e-08, 1.6058939375503324e-10,
                                       -7.642982698571462e-13, 2.721080462570191e-15};
static const double tan_terms_f64[] = {0.33333333333333376,    0.13333333333325786,     0.05396825397265948,
                                       0.021869488406039736,   0.008863237812705866,    0.003592102036075985,
                                       0.0014560372767084807,  0.0005889061147003682,   0.0002436023705849947,
                                       8.394070190727818e-05,  6.652430306580456e-05,   -2.474842641324882e-05,
                                       4.7894328953303344e-05, -2.3905376622278122e-05, 9.716761860219116e-06};
static const double atan_terms_f64[] = {
    -0.3333333333333307,   0.1999999999995147,    -0.1428571428257558,     0.11111111007038689,
    -0.09090907003196527,  0.07692279841536577,   -0.0666640407490961,     0.05880527912862066,
    -0.05253518972404498,  0.04722323590343357,   -0.04219182442440377,    0.03664197994756065,
    -0.029903965187292478, 0.02198498152828919,   -0.013900678490155048,   0.007196585619933682,
    -0.002884960277552196, 0.0008313364323446899, -0.00015216398984846928, 1.3225385443310283e-05};
static const double asin_terms_f64[] = {0.16666666666665383,  0.07500000000343034,   0.044642856823486704,
                                        0.030381959331168815, 0.02237175352464938,   0.01735977108641204,
                                        0.013884598705609659, 0.012173277553287731,  0.006510861822176602,
                                        0.019573880351057085, -0.016294028619699925, 0.03195893148537554};
static const double erf_terms_f64[] = {0.12837916709551256,    -0.3761263890318352,     0.11283791670944185,
                                       -0.026866170643111503,  0.005223977606118776,    -0.0008548325929329356,
                                       0.00012055293577348948, -1.4924712310626986e-05, 1.6447131677422663e-06,
                                       -1.620631457060064e-07, 1.3710983914230078e-08,  -7.779475073470417e-10};
static const double erf_end_f64 = 6;
static const double erfc_terms_f64[] = {-1.8496055099332482,    -2.6389675142347757,     -0.8431072563594083,
                                        -0.04156109802514992,   0.010033825179759393,    -0.001977901219475445,
                                        0.00023731644893209682, 2.62962890039295e-05,    -2.7198900363915337e-05,
                                        9.671277006442907e-06,  -2.1318385096407803e-06, 2.0473635032417363e-07,
                                        5.805290447425056e-08,  -3.340755697516025e-08,  8.523278155059462e-09,
                                        -1.31992913011013e-09,  1.1941592137847983e-10,  -4.869426012235896e-12};
static const double tail_terms_f64[] = {
    0.7552851304157515,     -0.6078966419718921,     0.3871374007422195,     -0.18652185795966542,
    0.06039657489066626,    -0.007540188966435004,   -0.003479692361606754,  0.0016308184532773731,
    0.00013334424852324517, -0.00023109490369600794, -1.907843970229815e-06, 3.5144569574851524e-05,
    7.149755038994092e-07,  -5.920010978184589e-06,  -6.252283579978006e-07, 1.0218566640947212e-06,
    2.6415435927450006e-07, -1.5659147483694195e-07, -7.721013243396676e-08, 1.6068838351606746e-08,
    1.4618796137410394e-08, -3.3892713517757515e-10, -1.1964663649819043e-09};

function p = realistic_inputs()
% The arguments of each program. {SIZE} stands for an array of doubles, and {SIZE, EXAMPLE} for one of another class.
byte = uint8(0);
float = single(0);
p.adaptive_median = {{[1080 1920], byte}, 7};
p.american_lsm = {{[500000 50]}, scalars('S0 K r q vol T degree', 'type', 'put')};
p.arm_ik_batch = {{[3 200000]}, scalars('maxIter tol damping', 'dh', zeros(4, 3), 'limits', zeros(4, 2)), {[4 1]}};
p.canny_edges = {{[1080 1920], byte}};
p.dehaze_rgb = {{[1080 1920 3], byte}, scalars('patch omega guide reg tmin black gain')};
p.ekf_tracker = {{[2 1]}, 1};
p.flow_accumulation = {{[2000 2000]}, 30, 20000};
p.garch_grid = {{[2500 100]}, {[1 50]}, {[1 50]}};
p.growth_vfi = {scalars('alpha beta delta sigma tol howard'), {[1 2000]}, {[1 7]}, {[7 7]}};
p.hologram_retrieve = {{[1024 1024 3]}, {[1 3]}, scalars('pixel lambda tilt'), 6};
p.hyperspectral_pca = {{[512 512 100], uint16(0)}, 0.99};
p.kmeans_lloyd = {{[500000 16]}, 32};
p.kmer_spectrum = {{[200000 150], 'A'}, {[200000 150], byte}, 9};
p.lbm_cylinder = {{[1024 512], true}, 0.7, 2e-4, 1000};
net = scalars('', 'W1', {[256 784], float}, 'b1', {[256 1], float}, 'W2', {[10 256], float}, 'b2', {[10 1], float});
p.mlp_train = {net, {[784 60000], float}, {[1 60000]}, scalars('epochs batch rate decay')};
p.mvdr_music = {{[64 10000], 1i}, 0.5, {[1 18001]}, 3};
p.nbody_leapfrog = {{[16384 3]}, {[16384 3]}, {[16384 1]}, 0.05, 8};
p.network_report = {{[20000 1]}, {[20000 1]}, {[20000 1]}, 2000};
p.nmo_semblance = {{[2000 240]}, 0.004, {[1 240]}, {[1 200]}};
p.pic_two_stream = {{[2000000 1]}, {[2000000 1]}, scalars('cells length dt steps', 'loopDeposit', false)};
p.poisson_relax = {{[1024 1024]}, {[1024 1024]}, {[1024 1024], true}, 'redblack'};
radar = scalars('guard train threshold_dB', 'mti', false, 'mode', 'CA');
p.range_doppler_cfar = {{[4096 256 8], single(1i)}, {[128 1], single(1i)}, radar};
p.shock_tube = {{[3 200000]}, 1e-5, 0.18, 'minmod'};
p.smith_waterman = {{[1 5000], 'A'}, {[1 5000], 'A'}};
p.viterbi_decode = {{[3 1000 10000], int8(0)}, {[1 3], uint16(0)}, 7};
end

function s = scalars(names, varargin)
% A struct with a double for each word in NAMES, and the given other fields.
s = struct();
for name = regexp(names, '\w+', 'match')
    s.(name{1}) = 0;
end
for k = 1:2:numel(varargin)
    s.(varargin{k}) = varargin{k + 1};
end
end

function args = realistic(name)
% The arguments of a program of ../cases/programs or of styles/, at a size that its users would run.
switch name
    case 'adaptive_median'
        I = picture(1080, 1920);
        I(rand(size(I)) < 0.2) = 255;
        args = {I, 7};
    case 'american_lsm'
        args = {randn(250000, 50), struct('S0', 36, 'K', 40, 'r', 0.06, 'q', 0, 'vol', 0.2, 'T', 1, 'type', 'put', 'degree', 3)};
    case 'arm_ik_batch'
        robot = struct('dh', [0 pi/2 0.4; 0.5 0 0; 0.4 0 0; 0.15 -pi/2 0], 'limits', [-2.5 2.5; -0.5 2; -2.4 -0.3; -1.5 1.5], ...
            'maxIter', 15, 'tol', 1e-4, 'damping', 0.1);
        args = {[0.35; -0.4; 0.2] + [0.5; 0.8; 0.6] .* rand(3, 200000), robot, [0.1; 0.7; -1.1; -0.2]};
    case 'canny_edges'
        args = {picture(1080, 1920)};
    case 'dehaze_rgb'
        args = {cat(3, picture(1080, 1920), picture(1080, 1920), picture(1080, 1920)), ...
            struct('patch', 7, 'omega', 0.93, 'guide', 7, 'reg', 1e-3, 'tmin', 0.1, 'black', 20, 'gain', 1.5)};
    case 'ekf_tracker'
        args = {[1000; 0.3], 1};
    case 'flow_accumulation'
        args = {double(picture(1500, 1500)) + rand(1500), 30, 20000};
    case 'garch_grid'
        args = {0.01 * randn(2500, 100), linspace(0.01, 0.2, 50), linspace(0.6, 0.98, 50)};
    case 'growth_vfi'
        P = 1 ./ (1 + 8 * ((1:7)' - (1:7)).^2);
        args = {struct('alpha', 0.36, 'beta', 0.95, 'delta', 0.08, 'sigma', 2, 'tol', 1e-5, 'howard', 15), ...
            linspace(0.5, 9, 2000), exp(linspace(-0.1, 0.1, 7)), P ./ sum(P, 2)};
    case 'hologram_retrieve'
        args = {0.5 + rand(1024, 1024, 3), [40 55 75], struct('pixel', 1.1, 'lambda', 0.53, 'tilt', 21), 6};
    case 'hyperspectral_pca'
        args = {reshape(uint16(300 + rand(512^2, 3) * (2000 * rand(3, 60)) + 25 * randn(512^2, 60)), 512, 512, 60), 0.99};
    case 'kmeans_lloyd'
        centres = 4 * rand(32, 16);
        args = {centres(randi(32, 500000, 1), :) + rand(500000, 16), 32};
    case 'kmer_spectrum'
        bases = 'ACGT';
        args = {bases(randi(4, 100000, 150)), uint8(40 + randi(30, 100000, 150)), 9};
    case 'lbm_cylinder'
        solid = ((1:1024)' - 256).^2 + ((1:512) - 240).^2 < 1600;
        solid(:, [1 end]) = true;
        args = {solid, 0.7, 2e-6, 100};
    case 'mlp_train'
        net = struct('W1', single(0.03 * randn(256, 784)), 'b1', zeros(256, 1, 'single'), ...
            'W2', single(0.05 * randn(10, 256)), 'b2', zeros(10, 1, 'single'));
        args = {net, single(rand(784, 20000)), randi(10, 1, 20000), struct('epochs', 1, 'batch', 256, 'rate', 0.001, 'decay', 1e-4)};
    case 'mvdr_music'
        X = exp(-1i * pi * (0:63)' * sind([-20 10 35])) * randn(3, 10000) + complex(randn(64, 10000), randn(64, 10000));
        args = {X, 0.5, linspace(-90, 90, 18001), 3};
    case 'nbody_leapfrog'
        args = {randn(16384, 3), 0.1 * randn(16384, 3), rand(16384, 1) / 16384, 0.01, 2};
    case 'network_report'
        args = {[(1:1000)'; randi(1000, 9000, 1)], [(2:1000)'; 1; randi(1000, 9000, 1)], 1 + rand(10000, 1), 1000};
    case 'nmo_semblance'
        offsets = 50 + 10 * (0:239);
        gather = 0.05 * randn(2000, 240);
        for event = [1 2.5 4; 1700 2100 2600]
            a = (25 * pi * ((1:2000)' * 0.004 - sqrt(event(1)^2 + (offsets / event(2)).^2))).^2;
            gather = gather + (1 - 2 * a) .* exp(-a);
        end
        args = {gather, 0.004, offsets, linspace(1500, 3490, 200)};
    case 'pic_two_stream'
        args = {10.2 * rand(2e6, 1), (-1).^(1:2e6)' + 0.1 * randn(2e6, 1), ...
            struct('cells', 512, 'length', 10.2, 'dt', 0.1, 'steps', 30, 'loopDeposit', false)};
    case 'poisson_relax'
        args = {1e6 * rand(1024), zeros(1024), rand(1024) < 0.01, 'redblack'};
    case 'range_doppler_cfar'
        args = {single(complex(randn(4096, 256, 8), randn(4096, 256, 8))), single(exp(1i * pi * ((0:127)' - 64).^2 / 128)), ...
            struct('mti', false, 'guard', 2, 'train', 16, 'mode', 'CA', 'threshold_dB', 4)};
    case 'shock_tube'
        left = (1:200000) <= 100000;
        args = {[1; 0.1; 1] * left + [0.125; 0; 0.1] * ~left, 5e-6, 1e-4, 'minmod'};
    case 'smith_waterman'
        bases = 'ACGT';
        a = bases(randi(4, 1, 4000));
        b = a;
        b(1:7:end) = 'A';
        args = {a, b};
    case 'viterbi_decode'
        args = {int8(50 * randn(3, 1000, 2000)), uint16([109 79 87]), 7};

    case 'asian_option'
        args = {1e6, 250, 100, 100, 0.03, 0.2, 1};
    case 'attention'
        args = {single(randn(4096, 64)), single(randn(4096, 64)), single(randn(4096, 64))};
    case 'backprojection'
        args = {rand(1460, 360), (0:359) * pi / 360, 1024};
    case 'barrier_option'
        args = {randn(200000, 100), 100, 100, 150};
    case 'bilateral'
        args = {single(picture(1080, 1920)), 4, 3, 20};
    case 'burgers'
        args = {sin(2 * pi * (1:512)' / 512) * cos(2 * pi * (1:512) / 512), 0.01, 1e-3, 100};
    case 'coulomb'
        args = {rand(8192, 2), randn(8192, 1)};
    case 'density'
        args = {randn(100000, 1), linspace(-4, 4, 4096), 0.1};
    case 'fdtd'
        args = {zeros(2048, 'single'), single(1 + rand(2048)), 200};
    case 'gray_scott'
        args = {1 - 0.5 * rand(1024), 0.25 * rand(1024), 0.035, 0.06, 200};
    case 'harris'
        args = {single(picture(2160, 3840))};
    case 'jacobi3d'
        args = {rand(192, 192, 192), 1e-9, 50};
    case 'lennard_jones'
        args = {20 * rand(3, 8192), 20, 2.5};
    case 'life'
        args = {rand(4096) < 0.3, 50};
    case 'logistic'
        args = {randn(200000, 50), double(rand(200000, 1) < 0.5), 0.1, 50};
    case 'lorenz'
        args = {randn(500000, 3), 0.005, 100};
    case 'mixture'
        args = {randn(2e6, 1) + 3 * randi(8, 2e6, 1), 3 * (1:8) + 0.5, 10};
    case 'nearest'
        args = {single(rand(20000, 8)), single(rand(20000, 8))};
    case 'pagerank'
        degree = randi(31, 500000, 1);
        args = {int32(cumsum([1; degree])), int32(randi(500000, sum(degree), 1)), degree + 16, 1e-8};
    case 'shortest_paths'
        args = {single(1 + 99 * rand(1024))};
    case 'sinkhorn'
        args = {rand(2048), ones(2048, 1), ones(2048, 1), 0.05};
    case 'sobel'
        args = {cat(3, picture(2160, 3840), picture(2160, 3840), picture(2160, 3840)), 20};
    case 'softmax_layer'
        args = {randn(1024, 16000), rand(1024, 1), rand(1024, 1)};
    case 'spheres'
        args = {single([8 * rand(2, 200) - 4; 8 + 4 * rand(1, 200)]), single(0.1 + 0.3 * rand(1, 200)), 2048};
    case 'tridiagonal'
        args = {-rand(128, 50000), 3 + rand(128, 50000), -rand(128, 50000), rand(128, 50000)};
    case 'wave'
        args = {rand(2048), 0.3 + 0.3 * rand(2048), 200};
end
end

function I = picture(rows, cols)
I = uint8(120 + 90 * sin((1:rows)' / 40) * cos((1:cols) / 55) + 30 * rand(rows, cols));
end

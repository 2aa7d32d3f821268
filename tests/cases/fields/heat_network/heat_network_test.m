pipes = struct('from', {1, 2, 3, 2, 4, 4, 5, 6}, 'to', {2, 3, 4, 5, 5, 6, 7, 7}, ...
    'L', {600, 350, 420, 300, 380, 260, 450, 310}, ...
    'D', {0.16, 0.107, 0.0825, 0.107, 0.07, 0.07, 0.07, 0.054}, ...
    'U', {0.45, 0.36, 0.31, 0.36, 0.28, 0.28, 0.28, 0.24});
demand = 1e3*[0 600 900 750 500 650 480];
plant = struct('Tsupply', 90, 'Treturn', 48, 'Tground', 6, 'roughness', 1e-4, 'vMax', 1.0, 'pumpEff', 0.72);
s = heat_network(pipes, demand, plant);
fprintf('flow %.10g\n', s.flow);
fprintf('T %.10g\n', s.T);
fprintf('critical %.10g drop %.10g loss %.10g pump %.10g\n', s.critical, max(s.dpBar), s.lossPct, s.pumpKW);
fprintf('too fast %s reversed %s\n', mat2str(s.tooFast'), mat2str(s.reversed'));
plant.Tsupply = 75; plant.Tground = 14;
s = heat_network(pipes, 0.2*demand, plant);
fprintf('summer Tmin %.10g loss %.10g pump %.10g fast %.10g\n', min(s.T), s.lossPct, s.pumpKW, numel(s.tooFast));

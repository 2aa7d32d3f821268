gates = [1 1 0; 2 2 1; 4 3 0; 3 3 2; 2 4 3; 4 1 4; 1 3 0; 3 4 1; 4 2 0; 4 4 0];
[prob, entropy, expectZ] = quantum_circuit(4, gates, 0.37*(1:10));
fprintf('%.10g\n', prob, entropy, (1 + expectZ) / 2);

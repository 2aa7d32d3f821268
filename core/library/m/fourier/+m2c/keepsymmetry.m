function tf = keepsymmetry(~, ~)
% Whether the transform of an array, inverse or not, must turn real and conjugate-symmetric data into each other exactly.
% The compiler says so only where a program could tell.
tf = true;
end

function [pieces, found, spectrum] = runs(x)
%RUNS The stretches of X between its zeros, as cells and as structs, of which there may be any number.
ends = [0, find(x == 0), numel(x) + 1];
pieces = cell(1, numel(ends) - 1);
found = struct('first', {}, 'parts', {});
for k = 1:numel(pieces)
    if ends(k + 1) > ends(k) + 1
        pieces{k} = single(x(ends(k) + 1:ends(k + 1) - 1));
        found(end + 1) = struct('first', ends(k) + 1, 'parts', {num2cell(pieces{k})});
    end
end
spectrum = ifft(fft(x));
end

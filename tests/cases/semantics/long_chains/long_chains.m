function [y, w] = long_chains(x) %#codegen
% So many branches, and so many returns, that they become jumps in place of nests.
y = zeros(size(x));
w = zeros(size(x));
for k = 1:numel(x)
    v = x(k);
    switch v
        case 1, v = v + 1;
        case 2, v = v + 4;
        case 3, v = v + 9;
        case 4, v = v + 16;
        case 5, v = v + 25;
        case 6, v = v + 36;
        case 7, v = v + 49;
        case 8, v = v + 64;
        case 9, v = v + 81;
        case 10, v = v + 100;
        case 11, v = v + 121;
        case 12, v = v + 144;
        case 13, v = v + 169;
        case 14, v = v + 196;
        case 15, v = v + 225;
        case 16, v = v + 256;
        case 17, v = v + 289;
        case 18, v = v + 324;
        case 19, v = v + 361;
        case 20, v = v + 400;
        case 21, v = v + 441;
        case 22, v = v + 484;
        case 23, v = v + 529;
        case 24, v = v + 576;
        case {25, 26}, w(k) = v;
        case 27, continue;
        otherwise, v = -v;
    end
    y(k) = band(v) + v;
end
end

function y = band(v)
if v < 20, y = 1; return; end
if v < 40, y = 2; return; end
if v < 60, y = 3; return; end
if v < 80, y = 4; return; end
if v < 100, y = 5; return; end
if v < 120, y = 6; return; end
if v < 140, y = 7; return; end
if v < 160, y = 8; return; end
if v < 180, y = 9; return; end
if v < 200, y = 10; return; end
if v < 220, y = 11; return; end
if v < 240, y = 12; return; end
if v < 260, y = 13; return; end
if v < 280, y = 14; return; end
if v < 300, y = 15; return; end
if v < 320, y = 16; return; end
if v < 340, y = 17; return; end
if v < 360, y = 18; return; end
if v < 380, y = 19; return; end
if v < 400, y = 20; return; end
if v < 420, y = 21; return; end
if v < 440, y = 22; return; end
if v < 460, y = 23; return; end
if v < 480, y = 24; return; end
if v < 500, y = 25; return; end
if v < 520, y = 26; return; end
y = 0;
end

function [range, bearing, nearest, again, first] = bearings(x, y, marks) %#codegen
%BEARINGS Calls device functions with values, small variables, a whole array and a trip's own array.
coder.cinclude('geometry.h');
range = zeros(size(x));
bearing = zeros(size(x));
nearest = zeros(size(x), 'int32');
again = nearest;
for k = 1:numel(x)
    polar = zeros(1, 2);
    coder.ceval('-gpudevicefcn', 'to_polar', x(k), y(k), coder.wref(polar));
    range(k) = polar(1);
    bearing(k) = polar(2);
    nearest(k) = coder.ceval('-gpudevicefcn', 'nearest_mark', coder.rref(marks), int32(numel(marks)), polar(1));
    offsets = marks - polar(1);
    again(k) = coder.ceval('-gpudevicefcn', 'nearest_mark', coder.rref(offsets), int32(numel(marks)), 0);
end
first = int32(0);
first = coder.ceval('-gpudevicefcn', 'nearest_mark', coder.rref(marks), int32(numel(marks)), 7);
end

[order, kept, tiled, fitted] = struct_array_growth([3 1 4 1 5 2], 3);
fprintf('%s\n', mat2str(order), mat2str(kept), mat2str(tiled), mat2str(fitted));

% String arrays, as scripts use them for names and labels.
names = ["cpu", 'gpu', 3];
same({class(names), size(names), isstring(names), iscell(names)}, {'string', [1 3], true, false});
same({names(2), names{end}, cellstr(names(1:2)')}, {"gpu", '3', {'cpu'; 'gpu'}});
same(names == "gpu", [false true false]);
same("n" + (1:2) + ["a"; "b"], ["n1a" "n2a"; "n1b" "n2b"]);

seen = [];
for name = names, seen = [seen, upper(name)]; end
same(seen, ["CPU" "GPU" "3"]);
seen(end + 2) = 'x';
seen(1) = [];
same(seen, ["GPU" "3" "" "x"]);
grown(2) = "b";
same(grown, ["" "b"]);

same({sort(["b" "a"]), strlength(names), contains(names, "pu"), ismember("3", names)}, {["a" "b"], [3 3 1], [true true false], true});
same({join(names, "-"), split("a b"), strings(1, 2), string({'a', 1})}, {"cpu-gpu-3", ["a"; "b"], ["" ""], ["a" "1"]});
same(compose("%s=%d", ["a" "b"], [1 2]), ["a=1" "b=2"]);
same({append('a', 'b'), double(["1" "2.5"]), sprintf('%s,', names)}, {'ab', [1 2.5], 'cpu,gpu,3,'});
same(arrayfun(@(name) name + "!", names(1:2)), ["cpu!" "gpu!"]);
same(struct('all', names).all, names);
same(evalc('disp(names)'), sprintf('    "cpu"    "gpu"    "3"\n'));

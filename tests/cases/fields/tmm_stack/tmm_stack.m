function varargout = tmm_stack(lambda, layers, theta, pol)
% Transfer matrix for thin films.  layers = {n or @(lambda), thickness; ...}
if ~exist('pol','var'), pol = 's'; end
for q = 1:numel(lambda)
    for m = 1:size(layers,1)
        if ischar(layers{m,1})
            n(m) = material(layers{m,1}, lambda(q));
        else
            n(m) = layers{m,1};
        end
    end
    d = [layers{:,2}];
    ct = sqrt(1 - (n(1)*sind(theta)./n).^2);
    if lower(pol) == 's', Y = n.*ct; else Y = n./ct; end
    M = eye(2);
    for m = 2:length(n)-1
        dl = 2*pi*n(m)*d(m)*ct(m)/lambda(q);
        M = M*[cos(dl), -1i*sin(dl)/Y(m); -1i*Y(m)*sin(dl), cos(dl)];
    end
    BC = M*[1; Y(end)];
    r(q) = (Y(1)*BC(1)-BC(2))/(Y(1)*BC(1)+BC(2));
end
varargout{1} = abs(r).^2;
if nargout > 1, varargout{2} = angle(r); end
if nargout == 0, plot(lambda, abs(r).^2), xlabel('nm'), end
function n = material(name, l)
switch name
    case 'SiO2', n = 1.45 + 3540/l^2;
    case 'TiO2', n = sqrt(5.913 + 0.2441/((l/1e3)^2 - 0.0803));
    otherwise, error(['Unknown material: ' name]);
end

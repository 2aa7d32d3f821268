function y = pagefun(f, varargin)
% A matrix product, solve, inverse or transpose of each page.
switch func2str(f)
    case 'mtimes'
        y = pagemtimes(varargin{:});
    case 'mldivide'
        y = pagemldivide(varargin{:});
    case 'mrdivide'
        y = pagemrdivide(varargin{:});
    case 'inv'
        y = pageinv(varargin{:});
    case 'transpose'
        y = pagetranspose(varargin{:});
    case 'ctranspose'
        y = pagectranspose(varargin{:});
    otherwise
        error('pagefun takes mtimes, mldivide, mrdivide, inv, transpose and ctranspose, not %s.', func2str(f));
end
end

import type { ReactNode } from "react";

const PATHS = {
  close: "M4 4l8 8M12 4l-8 8",
  keys: "M1.5 4h13v8h-13zM4 6.5h1M7.5 6.5h1M11 6.5h1M5 9.5h6",
  minus: "M3.5 8h9",
  moon: "M13.5 9.5a5.8 5.8 0 1 1-7-7 4.7 4.7 0 0 0 7 7z",
  next: "M6 3.5l4.5 4.5-4.5 4.5",
  plus: "M3.5 8h9M8 3.5v9",
  previous: "M10 3.5l-4.5 4.5 4.5 4.5",
  sun: "M8 5.3a2.7 2.7 0 1 0 0 5.4 2.7 2.7 0 0 0 0-5.4M8 1v1.5M8 13.5v1.5M1 8h1.5M13.5 8h1.5M3 3l1 1M12 12l1 1M3 13l1-1M12 4l1-1",
};

export function Icon({ name }: { name: keyof typeof PATHS }): ReactNode {
  return (
    <svg className="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}

interface ButtonProps {
  icon: keyof typeof PATHS;
  label: string;
  disabled?: boolean;
  onClick(): void;
}

export function IconButton({ icon, label, ...button }: ButtonProps): ReactNode {
  return (
    <button type="button" className="quiet icon-button" aria-label={label} title={label} {...button}>
      <Icon name={icon} />
    </button>
  );
}

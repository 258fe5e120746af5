import { clsx } from 'clsx';
import { CircleAlert, Info, Loader, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './button.tsx';

export const Spinner = () => <Loader className="spinner" />;

interface EmptyProps {
  /** With none, something is being waited for. */
  icon?: LucideIcon;
  title: string;
  /** What to do about it. */
  children?: ReactNode;
  buttons?: ReactNode;
}

/** Fills a panel that has nothing to show, and says why. */
export function Empty({ icon: Icon, title, children, buttons }: EmptyProps) {
  return (
    <div className="empty">
      {Icon ? <Icon /> : <Spinner />}
      <strong>{title}</strong>
      {children && <p>{children}</p>}
      {buttons && <div className="row">{buttons}</div>}
    </div>
  );
}

export function Failed({ title, message, retry }: { title: string; message: string; retry: () => unknown }) {
  return (
    <Empty icon={CircleAlert} title={title} buttons={<Button onClick={() => void retry()}>Try again</Button>}>
      <span className="selectable" role="alert">
        {message}
      </span>
    </Empty>
  );
}

export function Notice({
  failure,
  button,
  children,
}: {
  failure?: boolean;
  button?: ReactNode;
  children: ReactNode;
}) {
  return (
    <div className={clsx('notice', { failure })}>
      {failure ? <CircleAlert /> : <Info />}
      <p className="grow selectable" role={failure ? 'alert' : undefined}>
        {children}
      </p>
      {button}
    </div>
  );
}

import { clsx } from 'clsx';
import { ListFilter } from 'lucide-react';
import { Popover } from 'radix-ui';
import type { Channel } from '../../main/base/evidence.ts';
import type { Filters, Orientation } from '../../main/search/filters.ts';
import { Button } from '../ui/button.tsx';
import { CHANNEL_ORDER, KINDS } from '../ui/channels.ts';
import { Choice, Line } from '../ui/form.tsx';
import { changeFilters, clearFilters, countFilters, useFilterChoices } from './filters.ts';
import { ask, useSearch } from './search.ts';

export function ChannelChoice() {
  const channels = useSearch((search) => search.channels);
  function toggle(channel: Channel) {
    const chosen = CHANNEL_ORDER.filter((each) => (each === channel) !== (channels?.includes(each) ?? false));
    ask({ channels: chosen.length > 0 ? chosen : undefined });
  }
  return (
    <div className="tools channel-choice" role="group" aria-label="Search in">
      <Button look="quiet" aria-pressed={!channels} onClick={() => ask({ channels: undefined })}>
        All
      </Button>
      {CHANNEL_ORDER.map((channel) => (
        <Button
          key={channel}
          look="quiet"
          className={`tint-${channel}`}
          icon={KINDS[channel].icon}
          aria-pressed={channels?.includes(channel) ?? false}
          onClick={() => toggle(channel)}
        >
          {KINDS[channel].label}
        </Button>
      ))}
    </div>
  );
}

function FilterForm() {
  const filters = useSearch((search) => search.filters);
  const choices = useFilterChoices();
  const field = (name: keyof Filters, label: string, type: 'text' | 'date' | 'number') => (
    <input
      className="field grow"
      type={type}
      min={type === 'number' ? 0 : undefined}
      aria-label={label}
      placeholder={type === 'number' ? 'Any' : label}
      value={filters[name] ?? ''}
      onChange={({ target: { value } }) =>
        changeFilters({ [name]: value === '' ? undefined : type === 'number' ? Number(value) : value })
      }
    />
  );
  return (
    <div className="form">
      <Line label="File name">{field('name', 'Part of the name', 'text')}</Line>
      <Line label="Shot">
        {field('shotFrom', 'From', 'date')}
        <span className="faint">to</span>
        {field('shotTo', 'To', 'date')}
      </Line>
      <Line label="File length">
        {field('minSeconds', 'Least seconds', 'number')}
        <span className="faint">to</span>
        {field('maxSeconds', 'Most seconds', 'number')}
        <span className="faint fixed">seconds</span>
      </Line>
      <Choice
        label="Camera"
        value={filters.camera}
        options={[
          ['', 'Any'],
          ...(choices?.cameras ?? []).map(({ name, files }) => [name, `${name} (${files})`] as const),
        ]}
        onChange={(camera) => changeFilters({ camera: camera || undefined })}
      />
      <Choice<Orientation | ''>
        label="Orientation"
        value={filters.orientation}
        options={[
          ['', 'Any'],
          ['landscape', 'Landscape'],
          ['portrait', 'Portrait'],
          ['square', 'Square'],
        ]}
        onChange={(orientation) => changeFilters({ orientation: orientation || undefined })}
      />
      <span />
      <div>
        <Button disabled={countFilters(filters) === 0} onClick={clearFilters}>
          Clear filters
        </Button>
      </div>
    </div>
  );
}

export function FilterButton() {
  const count = useSearch((search) => countFilters(search.filters));
  return (
    <Popover.Root>
      <Popover.Trigger asChild>
        <Button look="quiet" className={clsx('filter-button', { active: count > 0 })} icon={ListFilter}>
          Filters{count > 0 && ` (${count})`}
        </Button>
      </Popover.Trigger>
      <Popover.Content
        className="popover filter-form"
        aria-label="Filters"
        sideOffset={6}
        collisionPadding={8}
      >
        <FilterForm />
      </Popover.Content>
    </Popover.Root>
  );
}

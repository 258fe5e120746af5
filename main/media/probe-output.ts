// What ffprobe prints as JSON.

export interface ProbedStream {
  index: number;
  codec_type?: string;
  codec_name?: string;
  codec_tag_string?: string;
  profile?: string;
  has_b_frames?: number;
  field_order?: string;
  color_primaries?: string;
  color_transfer?: string;
  channel_layout?: string;
  pix_fmt?: string;
  width?: number;
  height?: number;
  sample_aspect_ratio?: string;
  r_frame_rate?: string;
  avg_frame_rate?: string;
  start_time?: string;
  duration?: string;
  channels?: number;
  sample_rate?: string;
  disposition?: Record<string, number>;
  side_data_list?: { rotation?: number }[];
  tags?: Record<string, string>;
}

export interface ProbeOutput {
  streams: ProbedStream[];
  chapters?: { start_time: string; end_time: string; tags?: { title?: string } }[];
  format: { format_name: string; start_time?: string; duration?: string; tags?: Record<string, string> };
}
